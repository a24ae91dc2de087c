#!/usr/bin/env python3
"""Prints a random program that aims at the passes which look at a whole program: whole.py SEED.

It sets up arrays in the usual ways, with now and then a slip that an analysis must notice, and then
uses them in the loops that are divided, unrolled and vectorised in special ways.
"""

import sys
from random import Random

ROWS = ["a", "b", "c"]
DIVISORS = ["2", "3", "7", "8", "10000", "127773", "1000003", "2147483647", "d", "d", "e", "e"]
WORDS = [1, 2, 3, 7, 1000, -1, -2, -7, 65536, 2 ** 31 - 1, -2 ** 31, 2 ** 30 + 1]


class Generator:
    def __init__(self, random):
        self.random = random
        self.risk = random.choice([0, 0, 0.03, 0.1])
        self.length = random.choice(["n", "n", "n + 1", "2 * n", "n * w", "90"])

    def any(self, *choices):
        return self.random.choice(choices)

    def usually(self, right, *slips):
        return self.any(*slips) if self.random.random() < self.risk else right

    def count(self, name, first, end, body):
        """Counts from `first` to just before `end`."""
        return self.any(
            f"for {name} := {first} to {end} - 1 do begin {body} end",
            f"{name} := {first}; while {name} < {end} do begin {body}; {name} := {name} + 1 end")

    def slip(self):
        return self.usually("h := h + 1", "n := n - 1", "n := n + 1", "w := w + 1", "shrink()",
                            "a := unset", "b := a", "h := peek()", "m[1] := unset", "a := m[2]",
                            "dx[1] := h", "c := dx", "h := dx[0]", "m := other")

    def matrix(self, name):
        making = self.usually(self.any("new array of integer [w]", "made(w)"), "made(n)")
        row = f"{name}[i] := {making}"
        body = self.usually(row, f"if i <> 2 then {row}", f"h := {name}[i][0]; {row}",
                            f"{row}; h := {name}[n - 1][0]", f"{row}; {self.slip()}")
        fill = self.count("i", self.usually("0", "1"), self.usually("n", "n - 1"), body)
        return f"{name} := new array of array of integer [n]; {self.slip()}; {fill}"

    def table(self):
        stores = [f"dx[{self.usually(index, 0, 4, -1)}] := {self.random.randint(-1, 1)}"
                  for index in range(4) if self.random.random() < 0.9]
        return "; ".join(["dx := new array of integer [4]", *stores, self.slip()])

    def row(self, name):
        length = self.usually(self.length, "n - 1", "5")
        making = f"{name} := " + self.any(f"new array of integer [{length}]", f"made({length})")
        filling = self.count("i", 0, self.usually(f"length({name})", "n + 1"),
                             f"{name}[i] := i * {self.any(*WORDS)} + h; h := h * 31 + i")
        return self.usually(f"{making}; {filling}", f"if h > 0 then {making}", "h := 0")

    def set_up(self):
        steps = [self.table(), *map(self.row, ROWS),
                 self.any(self.matrix("m"), "m := matrix()"), self.slip()]
        self.random.shuffle(steps)
        return ";\n".join(steps)

    def divided(self, value):
        divisor = self.usually(self.any(*DIVISORS), "(h mod 2)")
        return self.any(f"{value} / {divisor}", f"{value} mod {divisor}",
                        f"{value} - {value} / {divisor} * {divisor}",
                        f"{value} - {divisor} * ({value} / {divisor})", f"rem({value}, {divisor})")

    def element(self, row=None):
        index = self.usually(self.any("i", "i", "size - 1 - i", "2 * i", "i + dx[3] + 1", "i + 2"),
                             "i + size", "i - 1")
        return f"{row or self.any(*ROWS, 'r', 'r')}[{index}]"

    def vector_statement(self):
        element = self.element()
        return self.any(
            f"if {element} {self.any('<', '>', '>=')} u then u := {element}",
            f"v := v * {element}", f"u := larger(u, {element})", f"h := h + {element}",
            f"{self.element()} := {element} + {self.any('i', 'u', '1', self.element())}",
            f"{self.element()} := {self.divided(element)}",
            f"v := {self.divided(f'(v * {self.any(3, 31, 1103515245)} + {element})')}",
            f"u := u + {element}; {self.element()} := u mod 10000; u := u / 10000")

    def vector_loop(self):
        body = "; ".join(self.vector_statement() for _ in range(self.any(1, 1, 2)))
        bounded = f"b[0] := size / 2 - 1; i := 0; while i < b[0] do begin {body}; i := i + 1 end"
        return self.any(self.count("i", 0, "size / 2 - 1", body), bounded,
                        f"for i := size / 2 - 2 downto 0 do begin {body} end")

    def neighbours(self):
        guard = self.usually("x >= 0 and x < n and y >= 0 and y < w", "x >= 0 and y < w",
                             "x >= 0 and x <= n and y >= 0 and y <= w")
        step = f"x := i + dx[k]; y := j + dx[3 - k]; if {guard} then m[x][y] := m[x][y] + u + k"
        return self.count("i", 0, "n", self.count("j", 0, "w", self.count(
            "k", 0, self.usually("4", "5"), step) + "; u := u + m[i][j]"))

    def work(self, number):
        loops = [self.any(self.vector_loop, self.vector_loop, self.neighbours, self.slip)()
                 for _ in range(self.random.randint(1, 3))]
        arguments = f"{self.usually('r', 'b')}, {self.usually('size', 'size + 1')}, turns - 1"
        again = self.any("", f"; if turns > 0 then work{number}({arguments})")
        return (f"procedure work{number} (r : array of integer; size, turns : integer);\n"
                "var i, j, k, x, y, u, v : integer;\nbegin v := 1;\n" + ";\n".join(loops)
                + f";\nwriteln(u, ' ', v, ' ', h){again}\nend;\n")

    def program(self):
        works = range(self.random.randint(1, 3))
        calls = "; ".join(f"work{number}({self.any(*ROWS)}, n, 1)" for number in works)
        set_up = self.set_up()
        is_in_procedure = self.any(True, False)
        sums = "; ".join(self.count("i", 0, f"length({row})", f"h := h * 31 + {row}[i]")
                         for row in [*ROWS, "dx", "m[1]"])
        return f"""program
var n, w, d, e, h, i, turn : integer;
  a, b, c, dx, unset : array of integer;
  m, other : array of array of integer;
function rem (x, y : integer) : integer; begin rem := x - x / y * y end;
function larger (x, y : integer) : integer; begin if x > y then larger := x else larger := y end;
function peek () : integer; begin peek := {self.any('a[1]', 'm[n - 1][0]', 'dx[2]')} end;
procedure shrink (); begin n := n - 2 end;
function made (size : integer) : array of integer;
begin {self.usually('', 'if size > 4 then ')}made := new array of integer [size] end;
function matrix () : array of array of integer;
var i : integer; g : array of array of integer;
begin {self.matrix('g')}; matrix := g end;
procedure setUp (); var i : integer; begin {set_up if is_in_procedure else ''} end;
{''.join(map(self.work, works))}begin
n := {self.any('readln()', 'readln()', '40 + 0 * readln()')}; w := readln(); d := readln();
{self.any('', 'n := 44;')} e := readln();
{self.usually('setUp()', 'setUp(); setUp()') if is_in_procedure else set_up};
for turn := 1 to 2 do begin {calls}; {self.slip()} end;
{sums}; writeln(h)
end.
"""


def generate(seed):
    """Returns a program and its input."""
    generator = Generator(Random(seed))
    sizes = [generator.any(6, 19, 70, 85), generator.any(1, 3, 5)]
    return generator.program(), " ".join(map(str, sizes + generator.random.choices(WORDS, k=2)))


if __name__ == "__main__":
    print(generate(int(sys.argv[1]))[0], end="")
