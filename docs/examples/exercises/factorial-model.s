        .text
factorial:
        li      $v0, 1
        ble     $a0, 1, done
        addiu   $sp, $sp, -8
        sw      $ra, 4($sp)
        sw      $a0, 0($sp)             # n is needed after the call
        addiu   $a0, $a0, -1
        jal     factorial
        lw      $t0, 0($sp)
        mul     $v0, $v0, $t0
        lw      $ra, 4($sp)
        addiu   $sp, $sp, 8
done:   jr      $ra
