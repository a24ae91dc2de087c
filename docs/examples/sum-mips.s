# Reads n, and prints 1 + 2 + ... + n.
        .data
label:  .asciiz "The sum is "

        .text
main:   li      $v0, 5                  # read_int
        syscall
        move    $t0, $v0                # counts down from n
        li      $t1, 0                  # the sum
again:  blez    $t0, print
        addu    $t1, $t1, $t0
        addiu   $t0, $t0, -1
        j       again

print:  la      $a0, label
        li      $v0, 4                  # print_string
        syscall
        move    $a0, $t1
        li      $v0, 1                  # print_int
        syscall
        li      $v0, 10                 # exit
        syscall
