        .text
gcd:    # Your code goes here.
        move    $v0, $a0
        jr      $ra
