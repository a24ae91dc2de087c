        .data
done:   .asciiz "done!"
        .text
main:   li $v0, 5
        syscall
        move $a0, $v0
        jal fact
        move $a0, $v0
        li $v0, 1
        syscall
        li $v0, 10
        syscall
fact:   addiu $sp, $sp, -16
        sw $ra, 12($sp)
        sw $s0, 8($sp)
        sw $a0, 0($sp)
        li $v0, 1
        blez $a0, back
        addiu $a0, $a0, -1
        jal fact
        lw $s0, 0($sp)
        mul $v0, $v0, $s0
back:   lw $s0, 8($sp)
        lw $ra, 12($sp)
        addiu $sp, $sp, 16
        jr $ra
