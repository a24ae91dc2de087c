        .data
count:  .word   0:256

        .text
main:   li      $t1, 0                  # the previous character
read:   li      $v0, 12                 # read_char
        syscall
        beq     $v0, -1, report         # the end of the input
        andi    $v0, $v0, 255           # SPIM gives the bytes of an accent a sign
        bne     $v0, 10, add_one        # 10 is the line feed
        beq     $t1, 10, report
add_one:
        sll     $t0, $v0, 2
        lw      $t2, count($t0)
        addiu   $t2, $t2, 1
        sw      $t2, count($t0)
        move    $t1, $v0
        j       read

report: li      $t1, '!'                # the first visible character
line:   sll     $t0, $t1, 2
        lw      $t2, count($t0)
        beqz    $t2, next
        move    $a0, $t1
        li      $v0, 11                 # print_char
        syscall
        li      $a0, ' '
        syscall
        move    $a0, $t2
        li      $v0, 1                  # print_int
        syscall
        li      $a0, 10
        li      $v0, 11                 # print_char
        syscall
next:   addiu   $t1, $t1, 1
        ble     $t1, '~', line
        li      $v0, 10                 # exit
        syscall
