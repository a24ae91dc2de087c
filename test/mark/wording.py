#!/usr/bin/env python3
"""Marks answers that word their results in many ways. ppc compiles each from PP into assembly."""

import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

READ = "write('n? '); readln(n); "
FACTORIAL = "s := 1; for i := 1 to n do s := s * i; "
PRIME = "p := n > 1; for i := 2 to n - 1 do if n mod i = 0 then p := false; "
SUM = "for i := 1 to n do begin {}s := s + readln() end; "
LINE = "c := readchar(); while c >= 32 do begin {}; c := readchar() end; "
UPPER = "if c >= 97 and c <= {} then writechar(c - 32) else writechar(c)"
LOOP = ("repeat {0}readln(n); if n < 0 then writeln('{2}') else if n > 0 then writeln({1}n * n) "
        "until n = 0")
TRIAL = "p := n > 1; i := 2; while i * i <= n{} do begin p := p and n mod i > 0; i := i + 1 end; "
MENU = ("repeat {}readln(c); if c <> 0 then begin {}readln(n, s); "
        "if s = 0 then writeln('error') else writeln(n div s) end until c = 0")
DIGITS = "while n > 0{} do begin s := s + n mod 10; n := n div 10; i := i + 1 end; "
LEAST = "for i := {} to n do begin c := readln(); if c < s then s := c end; "
# For each reference, answers and the verdicts that they deserve.
CASES = {
    "readln(n); " + FACTORIAL + "writeln(s)": {
        READ + FACTORIAL + "write(n, '! = ', s, '.')": "passes",
        READ + FACTORIAL + "write(n); write(s)": "passes",
        "write('Exercise 2: n (0 to 12)? '); readln(n); " + FACTORIAL + "write(s, ' is ', n, '!')":
            "passes",
        READ + "s := 1; write(1); for i := 1 to n do begin s := s * i; write(' ', s) end":
            "to review",
        READ + FACTORIAL + "writeln(s * 10)": "wrong",
        READ + FACTORIAL + "writeln(-s)": "wrong",
        READ + "writeln(n)": "wrong",
        READ: "wrong"},
    "readln(n); " + FACTORIAL + "writeln(n, '! = ', s)": {
        READ + FACTORIAL + "write(s)": "passes",
        READ + "write(n, '! = ', n)": "wrong"},
    "readln(n, s); if n > s then writeln(n) else writeln(s)": {
        "readln(n, s); write('max(', n, ', ', s, ') = '); if n > s then write(n) else write(s)":
            "passes",
        "readln(n, s); write(n, ' ', s)": "to review|wrong",
        "readln(n, s); if n < s then write(n) else write(s)": "wrong"},
    "readln(n); " + PRIME + "writeln(p)": {
        READ + PRIME + "write('Is ', n, ' prime? '); if p then write('True') else write('False')":
            "passes",
        READ + PRIME + "if p then write('vrai') else write('faux')": "to review",
        READ + PRIME + "if p then write(1) else write(0)": "to review",
        READ + PRIME + "if p then write(0) else write(1)": "wrong",
        READ + PRIME + "write(not p)": "wrong",
        READ + "write('true false')": "wrong",
        READ + "write(n mod 2 = 1)": "wrong"},
    "readln(n); " + PRIME + "if p then writeln('prime') else writeln('not prime')": {
        READ + PRIME + "write(n, ' is '); if not p then write('not '); write('a prime number')":
            "passes",
        READ + PRIME + "if p then write('premier') else write('pas premier')": "to review",
        READ + PRIME + "if p then write('not '); write('prime')": "wrong",
        READ + "write('prime')": "wrong"},
    "readln(n); " + PRIME + "if p then writeln(1) else writeln(0)": {
        READ + PRIME + "if p then write('yes') else write('no')": "to review",
        READ + PRIME + "if p then write('Result: 1') else write('Result: 0')": "passes",
        READ + PRIME + "if p then write(0) else write(1)": "wrong",
        READ + "write('Result: 0 or 1')": "to review|wrong"},
    "readln(n); for i := 1 to n - 1 do writeln(i * i)": {
        READ + "write('Squares below ', n, ': '); for i := 1 to n - 1 do write(i * i, ', ')":
            "passes",
        READ + "for i := 1 to n - 1 do writeln(i, ' squared = ', i * i)": "passes",
        READ + "for i := 0 to n - 1 do writeln(i * i)": "wrong",
        READ + "for i := 1 to n do writeln(i * i)": "wrong"},
    "readln(n); for i := 1 to n - 1 do writeln(i)": {
        READ + "for i := 1 to n do writeln(i)": "to review|wrong"},
    "readln(n); " + SUM.format("") + "writeln(s)": {
        READ + SUM.format("write('Number ', i, ': '); ") + "write('Sum: ', s)": "passes",
        READ + SUM.format("") + "write(s + n)": "wrong"},
    "readln(n); if n < 30 then for i := 1 to n do write('*')": {
        READ + "if n < 30 then for i := 1 to n do write('* ')": "passes",
        READ + "if n < 30 then for i := 0 to n do write('*')": "wrong"},
    LINE.format(UPPER.format(122)): {
        "write('Text? '); " + LINE.format(UPPER.format(122)) + "writeln": "passes",
        LINE.format(UPPER.format(121)): "wrong",
        LINE.format("writechar(c)"): "wrong"},
    LOOP.format("", "", "error"): {
        LOOP.format("write('Number? '); ", "", "error"): "passes",
        LOOP.format("", "'Square: ', ", "error"): "passes",
        LOOP.format("write('Number? '); ", "", "erreur"): "to review",
        LOOP.format("write('Number? '); ", "", "").replace("n * n", "n + n"): "wrong"},
    "readln(n, s); writeln('sum = ', n + s); writeln('product = ', n * s)": {
        "readln(n, s); write('The sum is ', n + s, ' and the product ', n * s)": "passes",
        "readln(n, s); write('product = ', n + s, ' sum = ', n * s)": "to review",
        "readln(n, s); write('product = ', n * s, ' sum = ', n + s)": "to review",
        "readln(n, s); write('sum = ', n * s, ' product = ', n + s)": "wrong"},
    "readln(n); if n mod 2 = 0 then writeln('even') else writeln('odd')": {
        READ + "write('not '); if n mod 2 = 0 then write('even') else write('odd')":
            "to review|wrong",
        READ + "if n mod 2 = 0 and n <> 20 then write('pair') else write('impair')": "wrong"},
    "readln(n); " + TRIAL.format("") + "writeln(p)": {
        READ + TRIAL.format(" and i <= 100") + "writeln(p)": "wrong"},
    "readln(n); for i := 1 to 9 do writeln(n, ' x ', i, ' = ', n * i)": {
        READ + "for i := 1 to 9 do write(n * i, ' ')": "to review",
        READ + "for i := 1 to 9 do writeln(i, ' x ', n, ' = ', n * i)": "to review",
        READ + "for i := 1 to 9 do writeln(n + i)": "wrong"},
    MENU.format("", ""): {
        MENU.format("write('1. divide 0. quit '); ", "write('a, b? '); "): "passes"},
    "readln(n); writeln(n * n)": {READ + "write('-', n * n)": "wrong"},
    "readln(n); " + DIGITS.format("") + "writeln(s)": {
        READ + DIGITS.format(" and i < 6") + "writeln(s)": "wrong"},
    "readln(n); s := readln(); " + LEAST.format(2) + "writeln(s)": {
        READ + "s := 99999; " + LEAST.format(1) + "writeln(s)": "wrong"},
    LINE.format("if c = 'a' or c = 'u' or c = 'y' then n := n + 1") + "writeln(n)": {
        LINE.format("if c = 'a' or c = 'u' then n := n + 1") + "writeln(n)": "wrong"},
    "writeln('Hello, world')": {
        "write('hello world!')": "passes", "write('Bonjour')": "to review", "n := 0": "wrong"},
    "writeln(6 * 7)": {
        "write('6 x 7 = ', 42)": "passes", "write(41, ' ', 42, ' ', 43)": "to review|wrong",
        "write('The answer: 42')": "passes", "write(43)": "wrong"},
}


def mark(case):
    reference, answers = case
    with tempfile.TemporaryDirectory() as folder:
        def ppc(*arguments):
            subprocess.run(["ppc", "-w", "-target", sys.argv[1], *arguments], cwd=folder,
                           stdout=subprocess.DEVNULL)

        for i, body in enumerate([*answers, reference]):
            Path(folder, f"{i}.p").write_text(
                f"program var n, i, s, c : integer; p : boolean; begin {body} end.")
            ppc("-S", "-Og", f"{i}.p")
        ppc("-check", f"{len(answers)}.p", *(f"{i}.s" for i in range(len(answers))), "-o", "m.json")
        rows = json.loads(Path(folder, "m.json").read_text())
    return [f"{answer}\n  against {reference}\n  {row['verdict']}, not {fair}: {row['reason']}"
            for (answer, fair), row in zip(answers.items(), rows, strict=True)
            if row["verdict"] not in fair.split("|")]


with ThreadPoolExecutor(2) as pool:
    sys.exit("\n".join(sum(pool.map(mark, CASES.items()), [])) or None)
