#!/usr/bin/env python3
"""Edits printed UPP and IR as a careless hand would, and gives them to ppc: mutate.py COUNT.

Whatever the edit, ppc must end in time, and by itself: with a product, or with a message.
"""

import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from random import Random

EXAMPLES = sorted((Path(__file__).parent.parent.parent / "docs" / "examples").glob("*.p"))
PRINTERS = [("upp", "-dupp"), ("upp", "-dupp-opt"), ("ll", "-emit-llvm -O0"), ("ll", "-emit-llvm")]
EXTRA_WORDS = {"upp": "0 -1 2147483647 nil true byte word address".split(),
               "ll": "0 -1 i1 i8 i64 i128 ptr float undef poison null volatile @main".split()}
SECONDS = 20


@cache
def printed(example, printer, target):
    return subprocess.run(["ppc", "-w", *printer.split(), "-target", target, example],
                          capture_output=True, text=True).stdout


def kind_of(word):
    return word[0] if word[0] in "%@" else word[0].isalpha(), word[0].isdigit()


def mutate(random, text, extra_words):
    if random.random() < 0.3:
        lines = text.splitlines()
        moved = lines.pop(random.randrange(len(lines)))
        for _ in range(random.randrange(3)):
            lines.insert(random.randrange(len(lines)), moved)
        return "\n".join(lines)
    words = list(re.finditer(r"[%@]?[\w.]+|[-+*/<>=?!]+", text))
    old = random.choice(words)
    alike = [word[0] for word in words if kind_of(word[0]) == kind_of(old[0])]
    new = random.choice(extra_words if random.random() < 0.25 else alike)
    if random.random() < 0.2:
        return re.sub(rf"(?<![\w.]){re.escape(old[0])}(?![\w.])", lambda _: new, text)
    return text[:old.start()] + new + text[old.end():]


def status_of(command):
    return subprocess.run(["timeout", *map(str, command)], input=b"3 5 2 1\n",
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode


def check(seed):
    random = Random(seed)
    suffix, printer = random.choice(PRINTERS)
    target = random.choice(["x86-64", "mips", "mips", "x86"])
    text = printed(random.choice(EXAMPLES), printer, target) or "procedure"
    for _ in range(random.randint(1, 2)):
        text = mutate(random, text, EXTRA_WORDS[suffix])
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, f"edited.{suffix}")
        source.write_text(text)
        level = random.choice(["-O0", "-Og", "-O2", "-O3"])
        status = status_of([SECONDS, "ppc", level, "-S", "-target", target, source, "-o", "-"])
        is_fine = status in (0, 1)
        if status == 0 and suffix == "upp":  # an edit may well make the program endless
            is_fine = status_of([0.5, "ppc", "-iupp", source]) in (0, 1, 2, 124)
    return None if is_fine else f"seed {seed}, with {level} -target {target}:\n{text}"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        failures = list(filter(None, pool.map(check, range(int(sys.argv[1])), chunksize=20)))
    sys.exit("\n".join(failures) or None)
