        .text
fibonacci:
        pushl   %ebp
        movl    %esp, %ebp
        pushl   %ebx                    # it will hold the first result
        movl    8(%ebp), %eax           # n
        cmpl    $2, %eax
        jl      done
        decl    %eax
        pushl   %eax
        call    fibonacci               # of n - 1
        movl    %eax, %ebx
        movl    8(%ebp), %eax
        subl    $2, %eax
        movl    %eax, (%esp)
        call    fibonacci               # of n - 2
        addl    $4, %esp
        addl    %ebx, %eax
done:   popl    %ebx
        popl    %ebp
        ret
