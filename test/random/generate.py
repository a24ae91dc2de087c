#!/usr/bin/env python3
"""Prints a random, well-typed, terminating program: generate.py SEED."""

import sys
from random import Random

from expressions import (ARRAYS, BOOLEAN, CUBE, FLAG_GRID, FLAGS, GRID, INTEGER, MAKERS, ROW,
                         ROW_COUNT, ROW_LENGTH, SMALL, TEXT, Routine, Scope, element_of)
from plain import COUNTERS, PlainStatements, block

TYPES = [INTEGER] * 6 + [BOOLEAN] * 2 + [ROW] * 2 + ARRAYS
GLOBALS = {INTEGER: ["g", "h", "to", "mod"], BOOLEAN: ["p", "q"], ROW: ["a", "b"], FLAGS: ["f"],
           GRID: ["m"], FLAG_GRID: ["w"], CUBE: ["c"], TEXT: ["e"]}
STRINGS = ["' '", "'it''s'", "'é\\n\"#'", "''"]
LARGEST = 2 ** 31 - 1

HELPERS = f"""
function shown (n : integer) : integer;
begin write(n, ' '); g := g + 1; shown := n end;
function larger (x, y : integer) : integer;
begin if x > y then larger := x else larger := y end;
function row (n : integer) : {ROW};
var i : integer;
begin
  row := new {ROW} [{ROW_LENGTH}];
  for i := 0 to {ROW_LENGTH - 1} do row[i] := n + i * i
end;
function flags (n : integer) : {FLAGS};
begin flags := new {FLAGS} [{ROW_LENGTH}]; flags[n mod 9 + 9] := true end;
function text (n : integer) : {TEXT};
begin text := 'Forty bytes or more, of which one changes'; text[n mod 9 + 9] := n end;
function asText (string : {TEXT}) : {TEXT};
begin asText := string end;
function across (x : {ROW}; n : integer; y : {ROW}) : integer;
begin across := row(n)[1] + x[2] - y[3] end;
procedure dump (r : {ROW});
var i, sum : integer;
begin for i := 0 to length(r) - 1 do sum := sum * 31 + r[i]; write(sum, ' ') end;
""" + "".join(f"""function {MAKERS[kind][0]} (n : integer) : {kind};
var i : integer;
begin
  {MAKERS[kind][0]} := new {kind} [{ROW_COUNT}];
  for i := 0 to {ROW_COUNT - 1} do {MAKERS[kind][0]}[i] := {MAKERS[element_of(kind)][0]}(n + i)
end;
""" for kind in (GRID, FLAG_GRID, CUBE))

REPORT = ["writeln(g, ' ', h, ' ', to, ' ', mod, ' ', p, q)", "dump(a)", "dump(b)",
          "for i := 0 to length(m) - 1 do dump(m[i])",
          "for i := 0 to length(e) - 1 do write(e[i])",
          "for i := 0 to length(f) - 1 do if f[i] then write(i)", "writeln"]


class Generator(PlainStatements):
    def assignment(self):
        kind = self.random.choice(TYPES)
        return f"{self.variable(kind)} := {self.expression(kind, self.random.randint(1, 4))}"

    def store(self):
        kind = self.random.choice([INTEGER] * 6 + [BOOLEAN, BOOLEAN, ROW, FLAGS, GRID])
        return f"{self.element(kind, 2)} := {self.expression(kind, self.random.randint(1, 3))}"

    def output(self):
        return self.pick(
            4, lambda: f"writeln({self.integer(4)})",
            2, lambda: f"write({self.boolean(2)}, {self.random.choice(STRINGS)})",
            1, lambda: f"writechar({self.bounded(self.integer(2), 26)} + 97)")

    def condition(self):
        if not self.scope.counters or self.chance(0.5):
            return self.boolean(3)
        operator = self.random.choice(["<", "<=", ">", ">=", "<>"])
        return f"{self.scope.counters[-1][0]} {operator} {self.small()}"

    def branch(self, depth):
        text = f"if {self.condition()} then {self.body(depth)}"
        return f"{text} else {self.body(depth)}" if self.chance(0.5) else text

    def bounds(self, is_long):
        """Returns the texts of two bounds, and the least and greatest values between them."""
        least = self.random.choice([0, 0, 0, 1, 2, -3, LARGEST - 9, -LARGEST - 1])
        spans = [8, 15, 19, 24, 33] if is_long else [-1, 0, 3, 3, 3, 8, 19]
        greatest = min(least + self.random.choice(spans), LARGEST)
        greatest = max(greatest, -LARGEST - 1)
        if not 0 <= least < 9 or self.chance(0.4):
            return str(least), str(greatest), least, greatest
        return (f"{least - 1} + {self.small()}" if self.chance(0.3) else str(least),
                f"{greatest - SMALL} + {self.small()}", least, greatest)

    def while_loop(self, name, first, last, is_upward, statements):
        step = self.random.choice(["1", "1", "1", "2", "3", self.small()])
        tests = ["{0} <= {1}", "{0} < {1}", "{1} >= {0}", "not ({0} > {1})"]
        test = self.random.choice(tests).format(*((name, last) if is_upward else (last, name)))
        extra = f" and {self.boolean(2)}" if self.chance(0.15) else ""
        place = self.random.randint(0, len(statements)) if self.risk else len(statements)
        statements.insert(place, f"{name} := {name} {'+' if is_upward else '-'} {step}")
        return block([f"{name} := {first}", f"while {test}{extra} do {block(statements)}"])

    def loop(self, depth, is_plain=False):
        scope = self.scope
        low, high, least, greatest = self.bounds(is_long=is_plain)
        count = max(1, greatest - least + 1)
        cost = count if is_plain else 4 * count
        if len(scope.counters) == len(COUNTERS) or not self.afford(cost):
            return self.store()
        name = COUNTERS[len(scope.counters)]
        scope.counters.append((name, least, greatest))
        scope.repeats *= count
        statements = self.plain_statements() if is_plain else self.statements(depth)
        is_upward = self.chance(0.7)
        first, last = (low, high) if is_upward else (high, low)
        if abs(least) > 1000 or self.chance(0.7 if is_plain else 0.5):
            text = (f"for {name} := {first} {'to' if is_upward else 'downto'} {last} do "
                    + block(statements))
        else:
            text = self.while_loop(name, first, last, is_upward, statements)
        scope.repeats //= count
        scope.counters.pop()
        return block([text, f"h := h + {name}"]) if self.chance(0.3) else text

    def repeated_plain_loop(self):
        self.scope.counters.append((COUNTERS[0], 0, 1))
        loop = self.loop(0, is_plain=True)
        self.scope.counters.pop()
        return f"for {COUNTERS[0]} := 0 to 1 do {loop}"

    def chain(self):
        """Each step uses the one before it twice, so a pass must not substitute them."""
        name = self.random.choice(GLOBALS[INTEGER])
        steps = [f"{name} := {name} {self.random.choice('*+-')} {name} mod {self.small()}"
                 for _ in range(self.random.choice([3, 12, 40]))]
        index = self.bounded(name, ROW_LENGTH)
        return block([f"{name} := {self.integer(1)}", *steps, f"a[{index}] := {name}"])

    def rare_guard(self):
        value = self.integer(1)
        for _ in range(self.random.randint(2, 8)):
            value = f"({value} * {self.integer(0)} + 1) mod {self.small()}"
        return f"if {self.element(INTEGER, 1)} = {self.constant()} then h := {value}"

    def live_temporaries(self):
        """Arrays that only a temporary holds must outlive the allocations after them."""
        index = self.random.randrange(ROW_LENGTH)
        return f"h := h + across(row({self.integer(1)}), row(g)[{index}], row(row(h)[{index}]))"

    def habit(self):
        """One of the additions that come from Pascal."""
        target = self.variable(INTEGER)
        return self.pick(
            1, lambda: f"BEGIN ; {target} := 'a' - Lowest;; End",
            1, lambda: f"If {self.boolean(1)} THEN else {target} := highest MOD 7",
            1, lambda: f"repeat {self.store()}; until True",
            2, lambda: f"begin turns := 0; repeat {target} := {target} * 3 + turns; "
                       f"turns := turns + 1 until turns >= {self.random.randint(0, 9)} end")

    def statement(self, depth):
        is_in_loop = bool(self.scope.counters)
        return self.pick(
            4, self.assignment,
            0.3, self.chain,
            0.3, self.habit,
            0.5 if is_in_loop else 0, self.rare_guard,
            0.3, self.live_temporaries,
            10 if is_in_loop else 3, self.store,
            2 if is_in_loop else 0, self.guarded_access,
            4 if is_in_loop else 0, self.plain_choice,
            2 if is_in_loop else 0, self.carry,
            0.5 if is_in_loop else 3, self.output,
            0.5, lambda: f"{self.random.choice(self.scope.small)} := "
                         f"{self.integer(2)} mod 2 + {self.random.choice([2, 3])}",
            0 if is_in_loop else 0.4,
            lambda: f"readln({self.variable(INTEGER)}, {self.element(INTEGER, 2)})",
            2, lambda: self.call(None, 2) or self.assignment(),
            2 if depth else 0, lambda: self.branch(depth - 1),
            4 if depth else 0, lambda: self.loop(depth - 1),
            12 if is_in_loop else 1, lambda: self.loop(0, is_plain=True))

    def statements(self, depth, most=3):
        return [self.statement(depth) for _ in range(self.random.randint(1, most))]

    def body(self, depth):
        return block(self.statements(depth, 2))

    def recursion(self, routine, partner):
        """One or two calls that go a level deeper, alone or under an operator."""
        def call():
            arguments = [self.expression(formal, 1) for formal in partner.formals[1:]]
            return f"{partner.name}({', '.join(['depth - 1', *arguments])})"

        if self.chance(0.2):  # two tail calls
            last = f"{routine.name} := " if routine.result else ""
            nested = f"g := g + {call()}" if routine.result == INTEGER else self.statement(0)
            text = block([f"if {self.boolean(1)} then {last}{call()} else "
                          + block([nested, last + call()])])
        elif routine.result == INTEGER:
            other = self.pick(2, call, 2, lambda: self.integer(1), 1, lambda: "0")
            operands = self.random.sample([call(), other], 2)
            text = f"{routine.name} := " + f" {self.random.choice('+*-')} ".join(operands)
        elif routine.result:
            text = f"{routine.name} := {call()}"
        else:
            text = block([call(), self.statement(0), call()][:self.random.randint(1, 3)])
        return f"if depth > 0 then {text}"

    def define(self, routine, callable_routines, partner):
        names = [f"x{i}" for i in range(len(routine.formals))]
        variables = {kind: list(globals_) for kind, globals_ in GLOBALS.items()}
        if routine.is_recursive:
            names[0] = "depth"
        for name, kind in list(zip(names, routine.formals))[routine.is_recursive:]:
            variables[kind] += [name] * 2
        variables[INTEGER] += ["u", "v"] * 2
        variables[BOOLEAN].append("z")
        variables[ROW].append("r")
        budget = 150 if routine.is_recursive else 1500
        self.scope = Scope(variables, ["s", "t"], callable_routines, budget)
        statements = [f"t := {self.random.randint(1, SMALL)}", "r := b", *self.statements(2, 4)]
        if routine.result:
            statements.append(f"{routine.name} := {self.expression(routine.result, 2)}")
        if routine.is_recursive and self.chance(0.4):  # a short one, with a base case
            base = f"{routine.name} := {self.expression(routine.result, 0)}" if routine.result \
                else "h := h + 1"
            statements = [*statements[:2], f"{self.recursion(routine, partner)} else {base}"]
            if routine.result == INTEGER and self.chance(0.3):
                statements.append(f"{routine.name} := {routine.name} + t")
        elif routine.is_recursive:
            statements.append(self.recursion(routine, partner))
        routine.cost = 300 * 2 ** (SMALL + 1) if routine.is_recursive else \
            budget - self.scope.budget + 30
        formals = "; ".join(f"{name} : {kind}" for name, kind in zip(names, routine.formals))
        heading = (f"function {routine.name} ({formals}) : {routine.result}" if routine.result
                   else f"procedure {routine.name} ({formals})")
        return (f"{heading};\nvar i, j, k, t, u, v : integer; z : boolean; r : {ROW};\n"
                f"{block(statements)};\n")

    def routines(self):
        routines, texts = [], []
        while len(routines) < self.random.randint(1, 6):
            cycle_length = self.random.choice([0, 0, 0, 1, 1, 2])
            formals = self.random.choices(TYPES, k=self.random.choice([0, 1, 2, 3, 5, 9]))
            result = self.random.choice([None, None, INTEGER, self.random.choice(TYPES)])
            group = [Routine(f"r{len(routines) + i}", [INTEGER] * (cycle_length > 0) + formals,
                             result, cycle_length > 0) for i in range(max(1, cycle_length))]
            texts += [self.define(routine, routines, group[i - 1])
                      for i, routine in enumerate(group)]
            routines = routines + group
        return routines, "".join(texts)

    def program(self):
        routines, definitions = self.routines()
        self.scope = Scope(GLOBALS, ["s"], routines, 40000)
        start = [f"s := {self.random.randint(1, SMALL)}", f"mod := {self.constant()}"]
        start += [f"{name} := {MAKERS[kind][0]}(readln())" for kind in ARRAYS
                  for name in GLOBALS[kind] if not self.chance(self.risk)]
        statements = [self.statement(3) for _ in range(self.random.randint(3, 8))]
        statements += [self.repeated_plain_loop() for _ in range(self.random.randint(0, 4))]
        self.random.shuffle(statements)
        declarations = "".join(f"  {', '.join(names)} : {kind};\n"
                               for kind, names in GLOBALS.items())
        return (f"program\nconst lowest = -2147483648; highest = 2147483647;\n"
                f"var\n  i, j, k, s : integer; turns : longint;\n"
                f"{declarations}{HELPERS}{definitions}"
                f"{block(start + statements + REPORT)}.\n")

    def input(self):
        words = [self.constant() for _ in range(60)]
        words = [word for word in words if "x" not in word or self.chance(10 * self.risk)]
        return "".join(word + self.random.choice([" ", "\n", "\r\n", " \t"]) for word in words)


def generate(seed):
    """Returns a program and its input."""
    generator = Generator(Random(seed))
    return generator.program(), generator.input()


if __name__ == "__main__":
    print(generate(int(sys.argv[1]))[0], end="")
