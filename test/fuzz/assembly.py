#!/usr/bin/env python3
"""Edits assembly at random, and runs it on ppc's machine: assembly.py COUNT [FILE...].

Whatever the edit, ppc must end in time, and the process that reads the file must not fail.
"""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from mutate import SECONDS, mutate

TESTS = Path(__file__).parent.parent / "machine"
FILES = [Path(name).read_text(errors="replace") for name in sys.argv[2:]] or [
    text for test in sorted(TESTS.glob("*.test"))
    for name, text in re.findall(r"^//--- (\S+)\n(.*?)(?=^//---|\Z)", test.read_text(), re.M | re.S)
    if name.endswith((".s", ".asm"))]
WORDS = """0 -1 32768 2147483647 0x80000000 0:99999 $zero $ra $sp $at $f0 ( ) : , + - * / = ;
    ' " \\ é .macro .end_macro .eqv .include .data .text .word .align .space .extern .asciiz
    .rept .endr .org %x la ld ush div jalr syscall main %esp %rsp ret call int
    printf scanf malloc memset""".split()
FAILURES = ("process that read it fail", "a process of ppc's stopped", "Sanitizer")


def check(seed):
    random = Random(seed)
    text = random.choice(FILES)
    for _ in range(random.randint(1, 3)):
        if random.random() < 0.3:
            at = random.randrange(len(text))
            text = f"{text[:at]} {random.choice(WORDS)} {text[at + random.randrange(3):]}"
        elif text.count("\n") > 2:
            text = mutate(random, text, WORDS)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edited.s")
        path.write_text(text)
        action = random.choice([["-run", "-steps=20000"]] * 4 + [["-emit-html"]])
        result = subprocess.run(["timeout", str(SECONDS), "ppc", *action, path], input=b"3\nab\n",
                                stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    errors = result.stderr.decode(errors="replace")
    is_fine = result.returncode >= 0 and (result.returncode != 124 or errors) and \
        not any(failure in errors for failure in FAILURES)
    return None if is_fine else f"seed {seed}, with {action[0]}: {errors[-300:]}\n{text}"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        failures = list(filter(None, pool.map(check, range(int(sys.argv[1])), chunksize=20)))
    sys.exit("\n".join(failures) or None)
