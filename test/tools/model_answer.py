#!/usr/bin/env python3
"""Checks that MIPS reads as a model answer: model_answer.py RANDOM_COUNT PROGRAM..."""

import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "random"))
from generate import generate  # noqa: E402


def faults(text, level):
    lines = text.split("\t.data")[0].splitlines()
    code = [(number, line) for number, line in enumerate(lines)
            if line.strip() and not line.strip().startswith("#")]
    for (_, before), (number, line) in zip(code, code[1:]):
        statement = line.split("#")[0]
        if re.search(r"\$(k0|at|\d+)\b", statement):
            yield "a forbidden register", line
        if statement.strip() == "syscall" and not re.match(r"\tli\t\$v0, \d+ +# \w", before):
            yield "a system call with no named number before it", before
        jump = re.match(r"\t[jb]\w*\t[^#]*?([\w.]+) *(#|$)", before)
        if jump and line.startswith(f"{jump[1]}:") and not re.fullmatch(r"pp\.\w+", jump[1]):
            yield "a jump to the next line", before
        if re.match(r"(main|pp\.\w+):", line) and not lines[number - 1].startswith("#"):
            yield "a routine with no opening comment", line
        quote = re.match(r"\t# \d+: (.*)", lines[number - 1])
        if quote and not line.endswith(quote[1]):
            yield "a source line that its first instruction does not show", line
    for routine in re.split(r"\n(?=(?:main|pp\.\w+):)", text.split("# The runtime.")[0]):
        used = set(re.findall(r"\$\w+", re.sub("#.*", "", routine)))
        if "$k1" in used and (level in "0g" or any(f"$t{i}" not in used for i in range(10))):
            yield "$k1 where another temporary would do", routine.splitlines()[0]
    for line in text.split("# The runtime.")[0].splitlines():
        if re.match(r"\t[ls][wb]u?\t[^#]*\(\$gp\)[^#]*$", line):
            yield "a global with no name", line
        if level in "0g" and re.match(r"\tl[wb]u?\t[^#]*$", line):
            yield "a load with no name", line


def main():
    programs = {name: Path(name).read_text() for name in sys.argv[2:]}
    programs |= {f"seed {seed}": generate(seed)[0] for seed in range(int(sys.argv[1]))}
    has_failed = False
    for name, program in programs.items():
        for level in "0g2" if "external" not in program else "":
            text = subprocess.run(["ppc", "-w", "-target", "mips", f"-O{level}", "-", "-o", "-"],
                                  input=program, stdout=subprocess.PIPE, text=True,
                                  check=True).stdout
            for fault, line in faults(text, level):
                print(f"{name} at -O{level}: {fault}: {line}")
                has_failed = True
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
