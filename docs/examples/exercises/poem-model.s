        .text
count:  li      $v0, 0                  # the count
next:   lb      $t0, 0($a0)
        beqz    $t0, done               # the end of the text
        addi    $a0, $a0, 1
        bne     $t0, $a1, next
        addi    $v0, $v0, 1
        j       next
done:   jr      $ra
