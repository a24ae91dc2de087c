        .text
        .globl  ma_fonction
ma_fonction:
        pushl   %ebp
        movl    %esp, %ebp
        movl    8(%ebp), %eax           # a
        addl    12(%ebp), %eax          # + b
        addl    16(%ebp), %eax          # + c
        pushl   $3                      # the last argument first
        pushl   %eax
        call    divide                  # its result is ours
        leave
        ret
