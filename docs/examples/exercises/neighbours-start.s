        .text
pair:   lw      $t0, t                  # the array
        # Your code goes here.
        lw      $v0, 0($t0)
        jr      $ra
