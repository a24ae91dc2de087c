        .data
count:  .word   0:256
        .text
main:   # Your code goes here.
        li      $v0, 10                 # exit
        syscall
