#!/usr/bin/env python3
"""Tests the prover against the folder, on random rules: rules.py COUNT.

A rule that is proved must not change what any program does, and the program that comes with a
refuted rule must show a difference.
"""

import re
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))
import modes  # noqa: E402

EDGES = [0, 1, -1, 2, 3, 4, 31, 32, 33, 64, 32767, 32768, -32768, 2 ** 31 - 1, -2 ** 31]
OPERANDS = ["x", "y", "x", "y", "noisy()", "t[x]", "(1 / y)", "t[1]"]
TESTS = ["c = 1", "c = 0", "c > 0", "fits(c)", "power2(c)", "(<< c)1 = 1", "(<< c)1 = 2", "pure(a)",
         "pure(a, b)", "c / 2 = 0", "c * c = 1", "c + 1 < c", "c mod 2 = 1", "log2(c) = 0", "c = d"]
PROGRAM = """program
var x, y : integer; t : array of integer;
function noisy () : integer; begin write('!'); x := x + 1; t[1] := x; noisy := y end;
begin
t := new array of integer [4];
{}
end.
"""


def tree(random, leaves, depth):
    if depth == 0 or random.random() < 0.25:
        return random.choice(leaves)
    if random.random() < 0.15:
        return f"(-{tree(random, leaves, depth - 1)})"
    operator = random.choice(["+", "+", "-", "*", "*", "/", "mod"])
    return f"({tree(random, leaves, depth - 1)} {operator} {tree(random, leaves, depth - 1)})"


def draw_rule(random):
    """Returns the left side and the rule. Half are a law with one token changed, or none."""
    left = tree(random, ["a", "a", "b", "c", "c", "d", "0", "1"], 2)
    letters = sorted(set(re.findall(r"\b[a-d]\b", left)))
    right = tree(random, [*letters, *letters, "0", "1"], random.choice([0, 1, 1, 2]))
    if random.random() < 0.5:
        left, right = random.choice([
            ("(a + c)", "a"), ("(a * c)", "a"), ("(a * c)", "0"), ("(a / c)", "a"),
            ("(a mod c)", "0"), ("((a + c) + d)", "(c + d +)a"), ("(a * c)", "(<< log2(c))a"),
            ("((a + b) - b)", "a"), ("((a / b) + c)", "a / b"), ("((a * c) / d)", "a"),
            ("(a - (-b))", "b + a"), ("(a - (-b))", "a + b"), ("(c - a)", "-a")])
    tests = [test for test in TESTS if set(re.findall(r"\b[a-d]\b", test)) <= set(left)]
    chosen = random.sample(tests, min(len(tests), random.choice([0, 1, 1, 2])))
    return left, f"drawn: {left} => {right}" + (f" if {' and '.join(chosen)}" if chosen else "")


def instance(random, left):
    """A statement in which the left side stands, with each operand on a line of its own."""
    values = {letter: random.choice(OPERANDS) for letter in "ab"}
    values |= {letter: f"({random.choice(EDGES)})" for letter in "cd"}
    text = re.sub(r"\b[a-d]\b", lambda letter: f"\n{values[letter[0]]}", left)
    return f"x := {random.choice([0, 1, 2, *EDGES])}; y := {random.choice(EDGES)}; writeln({text})"


def differs(folder, program, rules, target):
    source, rule_file = Path(folder, "a.p"), Path(folder, "used.rules")
    source.write_text(program)
    rule_file.write_text(rules)
    without = modes.execute(["ppc", "-w", "-iupp", "-fno-fold", source])
    assert without.status != 1, program
    folded = modes.execute(["ppc", "-w", "-iupp", "-O0", "-target", target, "-fold-rules",
                            rule_file, source])
    return b"loops" not in folded.errors and not modes.agrees("iupp", folded, without)


def check(seed):
    random = Random(seed)
    left, rule = draw_rule(random)
    report = modes.execute(["ppc", "-w", "-prove-rules", "-fold-rules", "-"], rule.encode())
    text = report.output.decode()
    shown = re.search(r"shows it:\n(.*)  Run it with[^\n]*\n(.*)1 rule", text, re.S)
    with tempfile.TemporaryDirectory() as folder:
        if shown:
            is_shown = differs(folder, *shown.groups(), "mips" if "-target mips" in text else "x86")
            return "refuted" if is_shown else f"wrongly refuted: {rule}"
        if ": proved" not in text:
            return "other"
        programs = (PROGRAM.format(";\n".join(instance(random, left) for _ in range(8)))
                    for _ in range(12))
        is_wrong = any(differs(folder, program, rule, random.choice(["mips", "x86"]))
                       for program in programs)
        return f"wrongly proved: {rule}" if is_wrong else "proved"


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        tally = Counter(pool.map(check, range(int(sys.argv[1]))))
    print(*(f"{count} {verdict}" for verdict, count in sorted(tally.items())), sep="\n")
    sys.exit(any(verdict.startswith("wrongly") for verdict in tally))
