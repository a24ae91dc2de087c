        .data
input:  .asciz  "%d"
n:      .long   0
        .text
        .globl  main
main:   pushl   $n
        pushl   $input
        call    scanf
        addl    $8, %esp
        # Your code goes here.
        movl    $0, %eax
        ret
