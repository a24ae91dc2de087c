        .text
fibonacci:
        movl    4(%esp), %eax           # n
        # Your code goes here.
        ret
