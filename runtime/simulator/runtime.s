# The runtime for SPIM and MARS. ppc copies the paragraphs that a program needs into its file, for
# students to read, so this is written by hand. A paragraph is needed if a needed one names a label
# in it. Words between two at signs are filled in; a number picks a piece of an error's message.
#
# Routines keep to the usual convention, but use no stack. The ones that can fail take the source
# line as their last argument. System calls 14 and 15 never reach QtSpim's console, and MARS's
# calls 4 and 8 spoil UTF-8 and the end of the input, so each simulator gets its own.

# Stops if a setting of the simulator would spoil the run. With delayed loads or branches, the
# instruction after a load or a branch runs too early, and either leaves $t0 at 0.
ppc_start:
	la	$a0, ppc_compact
	bltu	$sp, 0x10000, ppc_stop		# MARS's compact memory has only small addresses
	la	$a0, ppc_delayed
	lw	$t0, ppc_stack_limit
	bnez	$t0, ppc_start.loaded		# a delayed load would leave the 0 that $t0 starts with
	li	$t0, 0				# this runs before the jump only if branches are delayed
ppc_start.loaded:
	beqz	$t0, ppc_stop
	j	ppc_identify

# Finds out which simulator this is. SPIM loads the constant below with one instruction, and MARS
# with two.
ppc_identify:
	la	$t1, ppc_identify.after
ppc_identify.before:
	li	$t0, 0x10000
ppc_identify.after:
	la	$t0, ppc_identify.before
	subu	$t0, $t1, $t0			# the size of that `li`, in bytes
	bne	$t0, 4, ppc_identify.end
	li	$t0, @SPIM_STACK_LIMIT@
	sw	$t0, ppc_stack_limit
	li	$t1, 1
	sw	$t1, ppc_is_spim
	lw	$t0, -@RESERVE@($t0)		# touch the stack's far end: SPIM then grows it all at once
ppc_identify.end:
	jr	$ra

# Returns an array of $a0 elements, in the heap. Its length is in the word before it. The elements
# are booleans if $a1 is 0, integers if it is 1, and arrays if it is 2. $a2 is the source line.
# - $t0 is the length, and $t1 the size in bytes
# - $t4 is the shift from the one to the other
ppc_alloc:
	move	$t0, $a0
	li	$t4, 2
	movz	$t4, $zero, $a1			# bytes need no shift
	li	$t2, 0x10100000			# the end of SPIM's heap
	lw	$t3, ppc_is_spim
	bnez	$t3, ppc_alloc.measure
	li	$t2, 0x103ffffc			# the end of MARS's
ppc_alloc.measure:
	li	$a0, 0
	li	$v0, 9				# sbrk: with 0 bytes, it says where the free room starts
	syscall
	subu	$t2, $t2, $v0
	addiu	$t2, $t2, -4			# the room that is left beside the length
	srav	$t2, $t2, $t4			# how many elements would fit
	bltz	$t0, ppc_alloc.fail
	bgt	$t0, $t2, ppc_alloc.fail
	sllv	$t1, $t0, $t4
	addiu	$a0, $t1, 4
	li	$v0, 9				# sbrk: the memory comes filled with zeros
	syscall
	sw	$t0, 0($v0)
	addiu	$v0, $v0, 4
	bne	$a1, 2, ppc_alloc.end
	la	$t0, ppc_nil			# arrays start as nil
	addu	$t1, $v0, $t1			# fill from the end
	beq	$t1, $v0, ppc_alloc.end
ppc_alloc.fill:
	addiu	$t1, $t1, -4
	sw	$t0, 0($t1)
	bne	$t1, $v0, ppc_alloc.fill
ppc_alloc.end:
	jr	$ra
ppc_alloc.fail:
	la	$t1, ppc_negative
	bltz	$t0, ppc_fail_number
	la	$t1, ppc_memory
	j	ppc_fail_number

# As ppc_alloc, for an array of bytes. A 0 follows its last element.
ppc_alloc_bytes:
	li	$a1, 0				# bytes take the same room as booleans
	bltz	$a0, ppc_alloc
	bgt	$a0, 0x400000, ppc_alloc	# no heap is so large: it fails with this length
	move	$t9, $ra
	move	$t8, $a0
	addiu	$a0, $a0, 1
	jal	ppc_alloc
	sw	$t8, -4($v0)			# the 0 is no element
	jr	$t9

# Copies the string at $a1, without its final 0, to the array $a0.
ppc_copy_text:
	lbu	$t0, 0($a1)
	beqz	$t0, ppc_copy_text.end
	sb	$t0, 0($a0)
	addiu	$a0, $a0, 1
	addiu	$a1, $a1, 1
	j	ppc_copy_text
ppc_copy_text.end:
	jr	$ra

# A short cut for ppc_read_integer, for plain digits that are already in the buffer. At anything
# else it lets that routine start again.
# - $t0 points into the input, and $v0 is the value so far
ppc_read_digits:
	lw	$t0, ppc_input_next
ppc_read_digits.space:
	lbu	$v0, 0($t0)
	beqz	$v0, ppc_read_integer		# the buffer is empty
	addiu	$t0, $t0, 1
	blt	$v0, 33, ppc_read_digits.space	# codes up to 32 are spaces
	addiu	$v0, $v0, -48			# the code of '0'
	bgeu	$v0, 10, ppc_read_integer	# it is no digit
ppc_read_digits.next:
	lbu	$t1, 0($t0)
	bge	$t1, 33, ppc_read_digits.more
	beqz	$t1, ppc_read_integer		# the number may go on beyond the buffer
	sw	$t0, ppc_input_next
	jr	$ra
ppc_read_digits.more:
	addiu	$t1, $t1, -48
	bgeu	$t1, 10, ppc_read_integer
	bgeu	$v0, 100000000, ppc_read_integer	# a tenth digit might not fit
	mul	$v0, $v0, 10
	addu	$v0, $v0, $t1
	addiu	$t0, $t0, 1
	j	ppc_read_digits.next

# Returns the next integer of the input. $a0 is the source line. It reads one word, as far as the
# next space, and keeps its first 40 bytes in ppc_word, for a message.
# - $t0 points into the input
# - $t3 is the start of ppc_word, $t4 the end of what it holds, and $t7 the end of its room
# - $t5 is the value so far, without its sign
# - $t6 counts the bytes that are not digits
ppc_read_integer:
	move	$t8, $a0
	move	$t9, $ra
	lw	$t0, ppc_input_next
	la	$t3, ppc_word
	addiu	$t7, $t3, 40
ppc_read_integer.start:
	move	$t4, $t3
	li	$t5, 0
	li	$t6, 0
ppc_read_integer.next:
	lbu	$v0, 0($t0)
	blt	$v0, 33, ppc_read_integer.space	# codes up to 32 are spaces
	addiu	$t0, $t0, 1
	beq	$t4, $t7, ppc_read_integer.kept
	sb	$v0, 0($t4)
	addiu	$t4, $t4, 1
ppc_read_integer.kept:
	addiu	$t1, $v0, -48			# the code of '0'
	bgeu	$t1, 10, ppc_read_integer.other
	bltu	$t5, 214748365, ppc_read_integer.digit
	li	$t5, 214748365			# it is too large already, and must not wrap around
ppc_read_integer.digit:
	mul	$t5, $t5, 10
	addu	$t5, $t5, $t1
	j	ppc_read_integer.next
ppc_read_integer.other:
	addiu	$t6, $t6, 1
	subu	$t1, $t4, $t3			# an editor may start a file with the 3 bytes of a
	bne	$t1, 3, ppc_read_integer.next	# byte order mark: 239, 187, 191
	bne	$v0, 191, ppc_read_integer.next
	lbu	$t1, 1($t3)
	bne	$t1, 187, ppc_read_integer.next
	lbu	$t1, 0($t3)
	bne	$t1, 239, ppc_read_integer.next
	j	ppc_read_integer.start		# skip it
ppc_read_integer.space:
	beqz	$v0, ppc_read_integer.refill
	bne	$t4, $t3, ppc_read_integer.end	# the space after the word
	addiu	$t0, $t0, 1			# skip one before it
	j	ppc_read_integer.next
ppc_read_integer.refill:
	jal	ppc_refill
	bnez	$v0, ppc_read_integer.next
ppc_read_integer.end:
	sw	$t0, ppc_input_next
	sb	$zero, 0($t4)
	move	$v0, $t5
	beq	$t4, $t3, ppc_read_integer.none
	bnez	$t6, ppc_read_integer.signed
ppc_read_integer.positive:
	bltz	$v0, ppc_read_integer.too_large
	jr	$t9
ppc_read_integer.signed:
	la	$t1, ppc_not_integer
	bne	$t6, 1, ppc_fail_word		# one byte that is no digit may be a sign
	lbu	$t2, 1($t3)
	beqz	$t2, ppc_fail_word		# and it may not stand alone
	lbu	$t2, 0($t3)
	beq	$t2, 43, ppc_read_integer.positive	# '+'
	bne	$t2, 45, ppc_fail_word		# '-'
	negu	$v0, $t5
	bgtz	$v0, ppc_read_integer.too_large
	jr	$t9
ppc_read_integer.too_large:
	la	$t1, ppc_range
	j	ppc_fail_word
ppc_read_integer.none:
	la	$t1, ppc_no_input
	j	ppc_fail_word

# Returns the next byte of the input, or -1 at its end. A 0 ends what the buffer holds, but the input
# may have zeros too. So each 0 is overwritten once it is read, and the last one left is the end.
# - $t0 points into the input
ppc_read_char:
	lw	$t0, ppc_input_next
	lbu	$v0, 0($t0)
	beqz	$v0, ppc_read_char.zero
ppc_read_char.take:
	addiu	$t0, $t0, 1
	sw	$t0, ppc_input_next
	jr	$ra
ppc_read_char.zero:
	move	$t9, $ra
	jal	ppc_is_drained
	beqz	$t1, ppc_read_char.found	# the 0 is a byte of the input
	jal	ppc_refill
	sw	$t0, ppc_input_next
	jal	ppc_is_last_line
	bnez	$t1, ppc_read_char.end
	lbu	$v0, 0($t0)
	bnez	$v0, ppc_read_char.found
	jal	ppc_is_drained
	bnez	$t1, ppc_read_char.end		# nothing more came
ppc_read_char.found:
	li	$t1, 1
	sb	$t1, 0($t0)			# leave no 0 behind
	move	$ra, $t9
	j	ppc_read_char.take
ppc_read_char.end:
	sb	$zero, 0($t0)
	li	$v0, -1
	jr	$t9

# Sets $t1 if the 0 at $t0 is the last in ppc_input, and so ends it. Any other is a byte of input.
ppc_is_drained:
	la	$t1, ppc_input + 256		# search from the end
ppc_is_drained.search:
	addiu	$t1, $t1, -1
	bleu	$t1, $t0, ppc_is_drained.end
	lbu	$t2, 0($t1)
	bnez	$t2, ppc_is_drained.search
	li	$t1, 0
ppc_is_drained.end:
	jr	$ra

# A simulator's window has no end of input, so a line stands for it: Ctrl-D in QtSpim, and the two
# signs ^D in MARS. Sets $t1 if the line at $t0 is that one.
ppc_is_last_line:
	li	$t1, 0
	lbu	$t2, 0($t0)
	lbu	$t3, 1($t0)
	lw	$a0, ppc_is_spim
	beqz	$a0, ppc_is_last_line.mars
	bne	$t2, 4, ppc_is_last_line.end	# Ctrl-D
	seq	$t1, $t3, 10			# and a line feed
	jr	$ra
ppc_is_last_line.mars:
	bne	$t2, 94, ppc_is_last_line.end	# '^'
	bne	$t3, 68, ppc_is_last_line.end	# 'D'
	li	$a0, 1
	li	$a2, 0
	li	$v0, 15				# write: of no bytes, it returns 1 only in the window
	syscall
	move	$t1, $v0
ppc_is_last_line.end:
	jr	$ra

# Reads more input into ppc_input, where a 0 ends it. $t0 is the address of the 0 that ended the
# last. Returns the first new byte, and its address in $t0.
ppc_refill:
	li	$a1, 255			# the most that is read
	sb	$a1, 0($t0)			# the old end must not look like the new
	la	$t0, ppc_input
	lw	$a0, ppc_is_spim
	beqz	$a0, ppc_refill.mars
	move	$a0, $t0
	li	$v0, 8				# read_string
	syscall
	j	ppc_refill.end
ppc_refill.mars:
	move	$a2, $a1
	move	$a1, $t0
	li	$v0, 14				# read: $a0 is 0, the standard input
	syscall
	addu	$v0, $t0, $v0
	sb	$zero, 0($v0)
ppc_refill.end:
	lbu	$v0, 0($t0)
	jr	$ra

# Prints the byte $a0.
ppc_write_char:
	andi	$a0, $a0, 255
	bgeu	$a0, 128, ppc_write_char.high
	li	$v0, 11				# print_char
	syscall
	jr	$ra
ppc_write_char.high:
	sb	$a0, ppc_byte			# a part of a UTF-8 character, as a string of one byte
	la	$a0, ppc_byte
	j	ppc_write_text

# Prints the string at $a0, which need not be ASCII.
ppc_write_text:
	lw	$v0, ppc_is_spim
	beqz	$v0, ppc_write_text.mars
	li	$v0, 4				# print_string
	syscall
	jr	$ra
ppc_write_text.mars:
	move	$a1, $a0
ppc_write_text.measure:				# $a2 becomes its length
	lbu	$v0, 0($a0)
	subu	$a2, $a0, $a1
	addiu	$a0, $a0, 1
	bnez	$v0, ppc_write_text.measure
	li	$a0, 1
	li	$v0, 15				# write
	syscall
	jr	$ra

# Fails at line $a2, because the array $a0 has no element $a1.
ppc_fail_index:
	move	$t0, $a1
	la	$t1, ppc_no_array
	la	$t2, ppc_nil
	beq	$a0, $t2, ppc_fail_number
	lw	$t3, -4($a0)
	move	$t8, $a2
	la	$t1, ppc_index
	jal	ppc_start_message
	move	$a0, $t0
	li	$v0, 1				# print_int
	syscall
	la	$a0, ppc_index_length
	move	$t1, $a0
	li	$v0, 4				# print_string
	syscall
	move	$a0, $t3
	li	$v0, 1				# print_int
	syscall
	j	ppc_end_message

# Fails at line $a1, because $a0 was divided by zero.
ppc_fail_division:
	move	$t0, $a0
	move	$a2, $a1
	la	$t1, ppc_division
	j	ppc_fail_number

# Fails at line $a2, with the string $t1, the number $t0, and the string after $t1.
ppc_fail_number:
	move	$t8, $a2
	jal	ppc_start_message
	move	$a0, $t0
	li	$v0, 1				# print_int
	syscall
	j	ppc_end_message

# Prints the file, the line $t8, and the string $t1.
ppc_start_message:
@REDIRECT@	la	$a0, ppc_file
@PRINT_FILE@	move	$a0, $t8
	li	$v0, 1				# print_int
	syscall
	move	$a0, $t1
	li	$v0, 4				# print_string
	syscall
	jr	$ra

# Fails at line $t8, with the string $t1, the word that was read, and the string after $t1.
ppc_fail_word:
	jal	ppc_start_message
	la	$a0, ppc_word
	li	$v0, 4				# print_string
	syscall
	j	ppc_end_message

# Fails with the string that follows the one at $t1.
ppc_end_message:
	addiu	$t1, $t1, 1
	lbu	$t0, -1($t1)
	bnez	$t0, ppc_end_message
	move	$a0, $t1
	j	ppc_stop

# Fails because the stack is full.
ppc_fail_stack:
@REDIRECT@	la	$a0, ppc_stack
	j	ppc_stop

# Prints the string at $a0, and exits with status 2.
ppc_stop:
	li	$v0, 4				# print_string
	syscall
	li	$a0, 2
	li	$v0, 17				# exit2
	syscall

# Makes SPIM's console its standard error, which takes the lowest free descriptor.
ppc_redirect:
	li	$a0, 1
	li	$v0, 16				# close
	syscall
	la	$a0, ppc_standard_error
	li	$a1, 1				# for writing
	li	$v0, 13				# open
	syscall
	jr	$ra

	.data
ppc_stack_limit:	.word	@MARS_STACK_LIMIT@
ppc_is_spim:	.word	0
ppc_input_next:	.word	ppc_word		# which holds a 0
ppc_byte:	.word	0
ppc_input:	.byte	1:256
ppc_word:	.space	44
ppc_compact:	.asciiz	"@PREFIX@this program needs MARS's default memory configuration, not a compact one\n"
ppc_delayed:	.asciiz	"@PREFIX@this program needs delayed branching and delayed loads turned off\n"
ppc_stack:	.asciiz	"@PREFIX@@STACK.0@\n@STACK_ADVICE.0@\n"
ppc_index:	.asciiz	": @PREFIX@@INDEX.0@"
ppc_index_length:	.asciiz	"@INDEX.1@", "\n"
ppc_no_array:	.asciiz	": @PREFIX@@NIL.0@", "@NIL.1@\n"
ppc_negative:	.asciiz	": @PREFIX@@NEGATIVE_LENGTH.0@", "@NEGATIVE_LENGTH.1@\n"
ppc_memory:	.asciiz	": @PREFIX@@MEMORY.0@", "\n"
ppc_division:	.asciiz	": @PREFIX@@DIVISION.0@", "@DIVISION.1@\n"
ppc_no_input:	.asciiz	": @PREFIX@@NO_INPUT.0@", "\n"
ppc_not_integer:	.asciiz	": @PREFIX@@NOT_INTEGER.0@", "@NOT_INTEGER.1@\n"
ppc_range:	.asciiz	": @PREFIX@@INPUT_RANGE.0@", "@INPUT_RANGE.1@\n"
ppc_standard_error:	.asciiz	"/proc/self/fd/2"
