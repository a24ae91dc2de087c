        .data
ask:    .ascii  "Your name? "
hello:  .ascii  "Hello, "
ending: .ascii  "!\n"
name:   .space  256

        .text
        .globl  _start
_start: movl    $ask, %ecx
        movl    $11, %edx
        call    write
        movl    $3, %eax                # read
        movl    $0, %ebx                # from standard input
        movl    $name, %ecx
        movl    $255, %edx
        int     $0x80
        movl    $hello, %ecx
        movl    $7, %edx
        call    write
        movl    $0, %edx                # the name's length
measure:
        cmpb    $32, name(%edx)
        jb      measured
        incl    %edx
        jmp     measure
measured:
        movl    $name, %ecx
        call    write
        movl    $ending, %ecx
        movl    $2, %edx
        call    write
        movl    $1, %eax                # exit
        movl    $0, %ebx
        int     $0x80

# Writes the %edx bytes at %ecx.
write:  pushl   %ebx
        movl    $4, %eax                # write
        movl    $1, %ebx                # to standard output
        int     $0x80
        popl    %ebx
        ret
