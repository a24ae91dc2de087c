        .text
        .globl  ma_fonction
ma_fonction:
        pushl   %ebp
        movl    %esp, %ebp              # a is now at 8(%ebp)
        # Your code goes here.
        leave
        ret
