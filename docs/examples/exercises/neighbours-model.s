        .text
pair:   lw      $t0, t                  # the array
        sll     $t1, $a0, 2
        addu    $t0, $t0, $t1           # the address of t[i]
        lw      $v0, 0($t0)
        lw      $t1, 4($t0)             # t[i + 1]
        sll     $t1, $t1, 3
        addu    $v0, $v0, $t1
        jr      $ra
