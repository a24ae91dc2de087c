        .text
count:  li      $v0, 0
        # Your code goes here.
        jr      $ra
