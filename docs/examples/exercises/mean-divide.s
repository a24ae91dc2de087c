# divide(a, b), which the exercise gives.
        .text
divide: movl    4(%esp), %eax
        cltd
        idivl   8(%esp)
        ret
