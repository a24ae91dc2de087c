#!/usr/bin/env python3
"""Prints a random program that spends its time in a few small loops: hot.py SEED.

Its input is how much work to do. The data is signed or not, sorted or not, and the loops are short
or long, so a pass that bets on one of these shows what it loses on the others.
"""

import sys
from random import Random

SHORT_INPUT, LONG_INPUT = "600", "2000000"
HELPERS = """
function next () : integer;
begin seed := seed * 1103515245 + 12345; next := seed / 65536 end;
function scaled (x : integer) : integer; begin scaled := x * weight + bias end;
function get (k : integer) : integer; begin get := a[k] end;
function clamp (x : integer) : integer;
begin if x < -bias then clamp := -bias else if x > bias then clamp := bias else clamp := x end;
function larger (x, y : integer) : integer; begin if x > y then larger := x else larger := y end;
procedure count (x : integer); begin if x > bias then total := total + weight end;
"""


class Generator:
    def __init__(self, random):
        self.random = random

    def any(self, *choices):
        return self.random.choice(choices)

    def datum(self):
        return self.any("next()", "next() mod 1000", "next() mod 2", "next() mod 50 + 50", "i",
                        "-i", "(next() + 32768) mod 7", "5", "(i mod 2) * 200 - 100")

    def element(self):
        return self.any("a[i]", "a[i]", "b[i]", "a[i + 1]", "b[start + i]", "a[start + i]",
                        "get(start + i)", "m[row][i]", "a[order[i]]")

    def divisor(self):
        return self.any("2", "3", "10", "1000003", "weight", "weight", "(i + 1)")

    def value(self, depth=1):
        if depth == 0:
            return self.any(self.element(), self.element(), self.element(), "i", "bias")
        left, right = self.value(depth - 1), self.value(depth - 1)
        return self.any(left, left, f"({left} {self.any(*'+-*')} {right})", f"scaled({left})",
                        f"clamp({left})", f"larger({left}, {right})",
                        f"({left} {self.any('div', 'mod')} {self.divisor()})")

    def test(self):
        compared = f"{self.element()} {self.any('<', '>', '=', '<>')} {self.value(0)}"
        return self.any(compared, compared, f"{self.element()} mod 2 = 0", f"{self.element()} > 0",
                        f"({compared}) {self.any('and', 'or')} ({self.element()} < b[i])")

    def action(self):
        value = self.value(self.any(1, 1, 2))
        return self.any(f"s := s + {value}", f"s := (s + {value}) div {self.divisor()}",
                        f"s := (s * 31 + {value}) mod {self.divisor()}", f"c[i] := {value}",
                        f"c[start + i] := c[start + i] + {value}", f"c[i + 1] := c[i] + {value}",
                        f"count({value})", "t := t + 1")

    def statement(self):
        element = self.element()
        return self.any(self.action(), self.action(), f"if {self.test()} then {self.action()}",
                        f"if {self.test()} then {self.action()} else {self.action()}",
                        f"if {element} < best then begin best := {element}; t := i end")

    def loop(self):
        body = "; ".join(self.statement() for _ in range(self.any(1, 1, 2, 3)))
        return self.any(f"for i := 0 to n - 1 do begin {body} end",
                        f"for i := n - 1 downto 0 do begin {body} end",
                        f"i := 0; while i < n do begin {body}; i := i + 1 end")

    def program(self):
        return f"""program
var seed, weight, bias, total, work, n, size, i, turn : integer;
  a, b, c, order : array of integer; m : array of array of integer;
{HELPERS}
procedure sweep (start, row : integer);
var i, s, t, best : integer;
begin best := 2147483647; s := total; {self.loop()}; total := total + s + t end;
begin
  work := readln(); n := {self.any(2, 3, 5, 9, 17, 40, 300, 5000)} + work mod 2; size := 40000;
  weight := {self.any(2, 7, 1000)} + work mod 2; bias := {self.any(0, 60, 20000)} + work mod 2;
  if work < 10000 then size := 2 * n + 2;
  a := new array of integer [size]; b := new array of integer [size];
  c := new array of integer [size]; order := new array of integer [size];
  m := new array of array of integer [2]; m[0] := a; m[1] := b;
  for i := 0 to size - 1 do begin
    a[i] := {self.datum()}; b[i] := {self.datum()}; order[i] := i * 7 mod size
  end;
  for turn := 0 to work / n do sweep(turn * n mod (size - n), turn mod 2);
  for i := 0 to size - 1 do total := total * 31 + c[i];
  writeln(total)
end.
"""


def generate(seed):
    """Returns a program and a short input."""
    return Generator(Random(seed)).program(), SHORT_INPUT


if __name__ == "__main__":
    print(generate(int(sys.argv[1]))[0], end="")
