# A student's translation. Its results are right, but it does not save %ebx.
factorial:
	movl	4(%esp), %ebx
	movl	$1, %eax
next:
	cmpl	$1, %ebx
	jle	done
	imull	%ebx, %eax
	decl	%ebx
	jmp	next
done:
	ret
