#!/usr/bin/env python3
"""Prints a very large program of one shape: large.py SHAPE SIZE. Its input is one integer."""

import sys


def program(body, routines=""):
    return (f"program\nvar x, y, i : integer; a : array of integer;\n{routines}begin\n"
            f"i := readln(); x := i; a := new array of integer [2];\n{body};\nwriteln(y)\nend.\n")


def routines(size):
    calls = [f"f{i + 1}(n) + 1" for i in range(size - 1)] + ["n"]
    return program("y := f0(x)", "".join(
        f"function f{i} (n : integer) : integer; begin f{i} := {call} end;\n"
        for i, call in enumerate(calls)))


SHAPES = {
    "terms": lambda size: program("y := " + " +\n".join(
        ["x", "x * y", "3", "x div 2"][i % 4] for i in range(size))),
    "elements": lambda size: program("y := " + " + ".join(["a[x]", "x"] * (size // 2))),
    "conditions": lambda size: program("if " + " and\n".join(
        f"x < {i + 2}" for i in range(size)) + " then y := 1"),
    "statements": lambda size: program(";\n".join(
        ["y := y + x", "a[x] := y", "if y < 0 then y := 0", "y := y + a[0]"][i % 4]
        for i in range(size))),
    "routines": routines,
    "calls": lambda size: program(";\n".join(f"p{i}()" for i in range(size)), "".join(
        f"procedure p{i} (); begin y := y + x end;\n" for i in range(size))),
    "parentheses": lambda size: program("y := " + "(x + " * size + "1" + ")" * size),
    "indexes": lambda size: program("y := " + "a[" * size + "x" + "]" * size),
    "blocks": lambda size: program("begin y := y + 1;\n" * size + "y := y + x" + " end" * size),
    "ifs": lambda size: program("".join(f"if x < {i + 2} then\n" for i in range(size)) + "y := 7"),
    "arms": lambda size: program("if x > 0 then begin y := y + 1;\n" * size + " end" * size),
    "elses": lambda size: program("".join(
        f"if x = {size - i} then y := {i} else\n" for i in range(size)) + "y := -1"),
    "squarings": lambda size: program(
        "while y < 9 do begin x := y; " + "x := x * x mod 89;\n" * size
        + "a[x mod 2] := y; y := y + 1 end"),
    "loops": lambda size: program("while y < x do\n" * size + "y := y + 1"),
    "repeats": lambda size: program("repeat y := y + 1;\n" * size + "until y > x;\n" * size),
    "sweeps": lambda size: program(";\n".join(
        f"for i := 0 to x do a[i] := a[i] * 3 + y + {i}; y := y + a[1]" for i in range(size))),
    "globals": lambda size: program(
        "for i := 0 to x do begin p();\n"
        + "".join(f"g{i} := g{i} + g{i * 7 % size} + a[i] + 1;\n" for i in range(size))
        + f"end; y := g{size - 1}",
        "".join(f"g{i} : integer;\n" for i in range(size)) + "procedure p (); begin if x < 0 then "
        + f"writeln({' + '.join(f'g{i}' for i in range(size))}) end;\n"),
    "locals": lambda size: program(
        "y := f(x)", "function f (n : integer) : integer; var "
        + "".join(f"v{i} : integer;\n" for i in range(size)) + "begin repeat "
        + "".join(f"v{i} := v{i} + v{i * 7 % size} + a[n] + 1;\n" for i in range(size))
        + f"n := n - 1 until n < 0; f := v{size - 1} end;\n"),
    "arguments": lambda size: program(
        f"y := f({', '.join(['a'] * size)})",
        f"function f ({', '.join(f'a{i}' for i in range(size))} : array of integer) : integer;\n"
        f"begin f := {' + '.join(f'a{i}[x] + 1' for i in range(size))} end;\n"),
}

if __name__ == "__main__":
    print(SHAPES[sys.argv[1]](int(sys.argv[2])), end="")
