        .data
input:  .asciz  "%d"
output: .asciz  "%d\n"
n:      .long   0
composite:
        .space  1000

        .text
        .globl  main
main:   pushl   %ebx                    # it will hold i, across the calls
        pushl   $n
        pushl   $input
        call    scanf
        addl    $8, %esp
        movl    $2, %ebx
test:   cmpl    n, %ebx
        jge     done
        cmpb    $0, composite(%ebx)
        jne     next
        pushl   %ebx
        pushl   $output
        call    printf
        addl    $8, %esp
        leal    (%ebx,%ebx), %eax       # the first multiple
strike: cmpl    n, %eax
        jge     next
        movb    $1, composite(%eax)
        addl    %ebx, %eax
        jmp     strike
next:   incl    %ebx
        jmp     test
done:   movl    $0, %eax
        popl    %ebx
        ret
