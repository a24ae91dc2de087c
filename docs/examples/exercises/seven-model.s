        .text
digits: li      $t1, 10
        mul     $v0, $a0, $t1           # a
        addu    $v0, $v0, $a1           # b
        mul     $v0, $v0, $t1
        addu    $v0, $v0, $a2           # c
        mul     $v0, $v0, $t1
        addu    $v0, $v0, $a3           # d
        mul     $v0, $v0, $t1
        lw      $t0, 16($sp)            # e
        addu    $v0, $v0, $t0
        mul     $v0, $v0, $t1
        lw      $t0, 20($sp)            # f
        addu    $v0, $v0, $t0
        mul     $v0, $v0, $t1
        lw      $t0, 24($sp)            # g
        addu    $v0, $v0, $t0
        jr      $ra
