# Reads n, and prints 1 + 2 + ... + n.
        .data
number: .asciz  "%d"
label:  .asciz  "The sum is %d\n"

        .text
        .globl  main
main:   subq    $8, %rsp                # room for n, and the alignment that a call needs
        leaq    number(%rip), %rdi
        movq    %rsp, %rsi
        xorl    %eax, %eax
        call    scanf
        movl    (%rsp), %ecx            # counts down from n
        xorl    %esi, %esi              # the sum
again:  testl   %ecx, %ecx
        jle     print
        addl    %ecx, %esi
        decl    %ecx
        jmp     again

print:  leaq    label(%rip), %rdi
        xorl    %eax, %eax
        call    printf
        xorl    %eax, %eax
        addq    $8, %rsp
        ret
