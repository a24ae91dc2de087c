        .text
gcd:    beq     $a0, $a1, done
        blt     $a0, $a1, b_is_larger
        subu    $a0, $a0, $a1
        j       gcd
b_is_larger:
        subu    $a1, $a1, $a0
        j       gcd
done:   move    $v0, $a0
        jr      $ra
