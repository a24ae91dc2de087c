        .text
factorial:
        li      $v0, 1
        # Your code goes here.
        jr      $ra
