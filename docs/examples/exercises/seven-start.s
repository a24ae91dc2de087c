        .text
digits: move    $v0, $a0
        # Your code goes here.
        jr      $ra
