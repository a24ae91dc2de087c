# MIPS for SPIM and MARS, written by ppc.
	.text
	.globl	main
# The main block.
main:
	la	$gp, ppc_stack_limit            # the first of the data
	jal	ppc_start
	# 11: writeln('before');
	la	$a0, string.text                # writeln('before');
	li	$v0, 4                          # print_string
	syscall
	# 12: sink(0)
	li	$a0, 0                          # sink(0)
	jal	pp.sink
	li	$v0, 10                         # exit | end.
	syscall

# The procedure sink.
# - n arrives in $a0, then lives in $s0
pp.sink:
	li	$t0, -1                         # procedure sink (n : integer);
	# 7: if n <> -1 then sink(n + 1);
	beq	$a0, $t0, pp.sink.end_if        # if n <> -1 then sink(n + 1);
	addiu	$sp, $sp, -24
	lw	$t0, 0($gp)                     # ppc_stack_limit
	bltu	$sp, $t0, ppc_fail_stack        # if the stack is full
	sw	$ra, 20($sp)                    # the return address
	sw	$s0, 16($sp)                    # saved $s0
	addiu	$t0, $a0, 1
	move	$s0, $a0
	move	$a0, $t0
	jal	pp.sink
	move	$a0, $s0
	lw	$s0, 16($sp)                    # saved $s0
	lw	$ra, 20($sp)                    # the return address
	addiu	$sp, $sp, 24
pp.sink.end_if:
	# 8: writeln(n)
	li	$v0, 1                          # print_int | writeln(n)
	syscall
	li	$a0, 10
	li	$v0, 11                         # print_char
	syscall
	jr	$ra                             # end;

# The runtime.
# Stops if a setting would spoil the run, then finds out which simulator this is.
ppc_start:
	la	$a0, ppc_compact
	bltu	$sp, 0x10000, ppc_stop
	la	$a0, ppc_delayed
	lw	$t0, 0($gp)                     # ppc_stack_limit
	bnez	$t0, ppc_start.loaded           # a delayed load would leave the 0 that $t0 starts with
	li	$t0, 0                          # this runs before the jump only if branches are delayed
ppc_start.loaded:
	beqz	$t0, ppc_stop
	bltu	$ra, 0x400024, ppc_start.end    # only SPIM puts code before main
	li	$t0, 0x7ffc4000
	sw	$t0, 0($gp)                     # ppc_stack_limit
	sw	$t0, 4($gp)                     # ppc_is_spim
	sw	$zero, -16368($t0)              # SPIM can grow its stack to the full only in one step
ppc_start.end:
	jr	$ra

# Fails because the stack is full.
ppc_fail_stack:
	move	$v1, $ra
	jal	ppc_redirect
	move	$ra, $v1
	la	$a0, ppc_stack

# Prints the string at $a0, and exits with status 2.
ppc_stop:
	li	$v0, 4                          # print_string
	syscall
	li	$a0, 2
	li	$v0, 17                         # exit2
	syscall

# Makes SPIM's console its standard error, which takes the lowest free descriptor.
ppc_redirect:
	li	$a0, 1
	li	$v0, 16                         # close
	syscall
	la	$a0, ppc_standard_error
	li	$a1, 1                          # for writing
	li	$v0, 13                         # open
	syscall
	jr	$ra

	.data
ppc_stack_limit:	.word	0x7fc04000
ppc_is_spim:	.word	0
ppc_compact:	.asciiz	"runtime error: this program needs MARS's default memory configuration, not a compact one\n"
ppc_delayed:	.asciiz	"runtime error: this program needs delayed branching and delayed loads turned off\n"
ppc_stack:	.asciiz	"runtime error: stack overflow\n"
ppc_standard_error:	.asciiz	"/proc/self/fd/2"
string.text:	.asciiz	"before\n"
