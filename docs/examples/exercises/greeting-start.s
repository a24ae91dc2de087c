        .data
ask:    .ascii  "Your name? "
        .text
        .globl  _start
_start: movl    $4, %eax                # write
        movl    $1, %ebx                # to standard output
        movl    $ask, %ecx
        movl    $11, %edx               # bytes
        int     $0x80
        # Your code goes here.
        movl    $1, %eax                # exit
        movl    $0, %ebx
        int     $0x80
