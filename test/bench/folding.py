#!/usr/bin/env python3
"""Counts the operators that ppc and instcombine leave of random pure expressions."""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter

LEAF_CHANCE = 0.2


def leaf(chance: random.Random) -> str:
    return chance.choice("xyz") if chance.random() < 0.6 else str(chance.randint(0, 9))


def integer(chance: random.Random, depth: int) -> str:
    if depth == 0 or chance.random() < LEAF_CHANCE:
        return leaf(chance)
    operator = chance.choices(["+", "-", "*", "negate", "/", "mod"], [6, 6, 5, 2, 1, 1])[0]
    left = integer(chance, depth - 1)
    if operator == "negate":
        return f"(-{left})"
    right = chance.randint(1, 9) if operator in ("/", "mod") else integer(chance, depth - 1)
    return f"({left} {operator} {right})"


def function(seed: int) -> tuple[str, str]:
    """Returns an expression and its type. One in five is a comparison."""
    chance = random.Random(seed)
    if chance.random() < 0.8:
        return integer(chance, chance.randint(2, 4)), "integer"
    operator = chance.choice(["=", "<>", "<", "<=", ">", ">="])
    return f"{integer(chance, 2)} {operator} {integer(chance, 2)}", "boolean"


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ppc", default="build/bin/ppc")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--at-least", type=float, default=0, help="fail below this percentage")
    parser.add_argument("--list", action="store_true", help="print those that LLVM does better")
    options = parser.parse_args()
    functions = map(function, range(options.first, options.first + options.count))
    program = "".join(f"function f{i} (x, y, z : integer) : {kind}; begin f{i} :=\n{text}\nend;\n"
                      for i, (text, kind) in enumerate(functions))
    report = subprocess.run([options.ppc, "-w", "-compare-folding", "-target", "mips", "-"],
                            input=f"program\n{program}begin end.", stdout=subprocess.PIPE,
                            text=True, check=True).stdout
    # Each function is its operators and a return.
    counts = re.findall(r"^f(\d+) +\d+ +(\d+) +(\d+)", report, re.M)
    tally = Counter(fewer=0, same=0, more=0)
    for index, ours, theirs in counts:
        gap = int(ours) - int(theirs)
        tally["more" if gap > 0 else "fewer" if gap < 0 else "same"] += 1
        if gap > 0 and options.list:
            text = function(options.first + int(index))[0]
            print(f"{int(ours) - 1} against {int(theirs) - 1}: {text}")
    share = 100 * (tally["fewer"] + tally["same"]) / options.count
    print(f"ppc leaves no more operators than instcombine in {share:.1f}%: "
          + ", ".join(f"{name} in {count}" for name, count in tally.items()))
    return share < options.at_least


if __name__ == "__main__":
    sys.exit(main())
