#!/usr/bin/env python3
"""Runs every instruction and pseudo-instruction on edge values: simulators.py spim|mars.

ppc's machine must print what the simulator does. For MARS, each instruction's address is
printed too.
"""

import itertools
import sys
import tempfile
from pathlib import Path

import modes

LEAST, MOST = -2 ** 31, 2 ** 31 - 1
VALUES = [0, 1, -1, 7, -8, 32767, -32768, 65535, MOST, LEAST]
NUMBERS = [0, 1, -1, 32767, -32768, 32768, 65535, 65536, -32769, 305419896]
THREE = ("add addu sub subu and or xor nor slt sltu mul mulo mulou div divu rem remu seq sne sge "
         "sgeu sgt sgtu sle sleu sllv srlv srav rol ror movn movz").split()
WITH_NUMBER = ("add addi addu addiu sub subu andi ori xori mul mulo div divu rem remu seq sne sge "
               "sgeu sgt sgtu sle sleu").split()
BRANCHES = "beq bne blt ble bgt bge bltu bleu bgtu bgeu".split()
ADDRESSES = ["data", "data+4", "($t3)", "4($t3)", "-4($t3)", "data($t4)", "data+4($t4)",
             "100000($t5)"]


def is_defined(name, left, right):
    """The simulators stop or differ on an overflow, and on a division by zero."""
    if name.startswith(("div", "rem")):
        return right != 0 and (left, right) != (LEAST, -1)
    exact = {"add": left + right, "addi": left + right, "sub": left - right, "subi": left - right,
             "mulo": left * right, "neg": -left, "abs": -left}.get(name, 0)
    unsigned = (left % 2 ** 32) * (right % 2 ** 32)
    return LEAST <= exact <= MOST and (name != "mulou" or unsigned < 2 ** 32)


def with_values(text, left, right=0):
    return f"li $t1, {left}\nli $t2, {right}\nli $t0, 99\n{text}"


def branch(text):
    return f"{text}, @\nli $t0, 0\n@:"


def arithmetic(is_mars):
    for left, right in itertools.product(VALUES, VALUES):
        for name in THREE + ["mulu"] * is_mars:
            if is_defined(name, left, right) and (name[:2] != "ro" or 0 <= right < 32):
                yield with_values(f"{name} $t0, $t1, $t2", left, right)
        for name in BRANCHES:
            yield with_values(branch(f"{name} $t1, $t2"), left, right)
        for name in "mult multu madd maddu msub msubu div divu".split():
            if is_defined(name, left, right):
                yield with_values(f"mthi $t1\nmtlo $t2\n{name} $t1, $t2\nmfhi $t0\nmflo $t1\n"
                                  "xor $t0, $t0, $t1", left, right)
        yield with_values("mul $t0, $t1, $t2\nmfhi $t0", left, right)


def immediates(is_mars):
    for left, number in itertools.product(VALUES[:5] + [MOST - 1, LEAST + 1], NUMBERS):
        for name in WITH_NUMBER + (["subi", "subiu", "mulu"] if is_mars else ["slt", "nor"]):
            if is_defined(name, left, number) and (is_mars or fits_spim(name, number)):
                yield with_values(f"{name} $t0, $t1, {number}", left)
        for name in BRANCHES:
            if is_mars or name[-1] != "u" or number > 0:  # SPIM adds 1 to the number
                yield with_values(branch(f"{name} $t1, {number}"), left)
        logical = ["and", "or", "xor"] * (0 <= number < 65536)
        for name in logical + ["addiu"] * (not is_mars and abs(number) < 9):
            yield with_values(f"move $t0, $t1\n{name} $t0, {number}", left)
        for name in ["slti", "sltiu"] * (-32768 <= number < 32768):
            yield with_values(f"{name} $t0, $t1, {number}", left)
    yield from (f"{name} $t0, {number}" for name in ("li", "la") for number in NUMBERS + [LEAST])
    yield "lui $t0, 65535"


def fits_spim(name, number):
    if name in ("andi", "ori", "xori"):
        return 0 <= number < 65536
    return name not in ("addi", "addiu") or -32768 <= number < 32768


def one_operand():
    for value in VALUES:
        for name in "move neg negu not abs clz clo".split():
            if is_defined(name, value, 0):
                yield with_values(f"{name} $t0, $t1", value)
        for name in "beqz bnez bgez bgtz blez bltz".split():
            yield with_values(branch(f"{name} $t1"), value)
        for name, count in itertools.product("sll srl sra rol ror".split(), (1, 13, 31)):
            yield with_values(f"{name} $t0, $t1, {count}", value)
        for name in ("bgezal", "bltzal"):
            yield with_values(f"li $v0, 0\n{name} $t1, one\nmove $t0, $v0", value)
    for call in ("jal one", "jalr $t1", "jalr $ra, $t1"):
        yield f"la $t1, one\n{call}\nmove $t0, $v0"
    for jump in ("b @", "j @", "la $t1, @\njr $t1", "nop"):
        yield with_values(f"{jump}\nli $t0, 0\n@:", 0)
    yield "li $t0, 1\nteq $t0, $zero\ntne $t0, $t0\ntlt $t0, $t0\ntge $zero, $t0\nteqi $t0, 2"


def memory():
    start = ("la $t3, data+8\nli $t4, 4\nla $t5, data\nsubu $t5, $t5, 100000\n"
             "li $t0, -1234567\nli $t1, 5\n")
    for address in ADDRESSES:
        yield f"{start}la $t0, {address}\nsubu $t0, $t0, $t3"
        for name in "lb lbu lh lhu lw lwl lwr ll ulw ulh ulhu ld".split():
            yield f"{start}{name} $t0, {address}\nxor $t0, $t0, $t1"
        for name in "sb sh sw swl swr usw ush sd".split():
            yield (f"{start}{name} $t0, {address}\nlw $t1, {address}\nxor $t0, $t0, $t1\n"
                   f"nor $t1, $t1, $t0\nsw $t1, {address}")
    for offset, name in itertools.product((1, 2, 3), "lwl lwr ulw ulh ulhu".split()):
        yield f"{start}{name} $t0, {offset}($t3)"
    for label in "text half word after aligned".split():
        yield (f"{start}la $t0, {label}\nlbu $t1, ($t0)\nsubu $t0, $t0, $t3\n"
               "sll $t0, $t0, 8\nor $t0, $t0, $t1")


DATA = r"""
.data
data: .word 0x80818283, -2, 0x7f01fe02, 'a', 5, 5, 5, 5
text: .asciiz "a\tb\n"
      .byte 1, -2
half: .half 300
      .ascii "xyz"
word:
      .word 7
      .space 3
after: .byte 9
      .align 3
aligned: .byte 'z'
.text
main:
"""
END = """li $v0, 10\nsyscall\none: li $v0, 1\njr $ra
show: move $a0, $t0\nli $v0, 1\nsyscall\nli $a0, 32\nli $v0, 11\nsyscall
{}li $a0, 10\nli $v0, 11\nsyscall\njr $ra
"""


def main(simulator):
    is_mars = simulator == "mars"
    cases = [*arithmetic(is_mars), *immediates(is_mars), *one_operand(), *memory()]
    code = "".join(f"{case.replace('@', f'next{i}')}\njal show\n" for i, case in enumerate(cases))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "all.s")
        path.write_text(DATA + code + END.format("move $a0, $ra\nli $v0, 1\nsyscall\n" * is_mars))
        own = modes.execute(["ppc", "-target", "mips", "-run", path])
        real = modes.execute([*modes.mars_command(), path] if is_mars
                             else ["spim", "-stext", "2000000", "-file", path])
    ours, theirs = own.output.splitlines(), real.output.rstrip().splitlines()[-len(cases):]
    for case, line, expected in zip(cases, ours, theirs):
        if line.split() != expected.split():
            sys.exit(f"{case}\nppc prints {line}, and {simulator} {expected}\n{real.errors[:300]}")
    print(f"{len(ours)} of {len(cases)} cases agree")
    return len(ours) != len(cases) or len(theirs) != len(cases) or own.errors.decode() or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
