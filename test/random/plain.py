"""Random statements of the plain kind that the loop optimisations look for."""

from expressions import INTEGER, ROW, ROW_COUNT, ROW_LENGTH, SMALL, Expressions

COUNTERS = ["i", "j", "k"]


def block(statements):
    return "begin\n" + ";\n".join(statements) + "\nend"


class PlainStatements(Expressions):
    def guarded_access(self):
        """An index that only its guard keeps in range."""
        name, least, greatest = self.scope.counters[-1]
        if least < 0 or greatest >= ROW_LENGTH:
            return self.store()
        row, gap = self.variable(ROW), self.small()
        value = f"{self.variable(ROW)}[{name} - {gap}] + {self.integer(1)}"
        return f"if {name} >= {gap} then {row}[{name}] := {value}"

    def plain_row(self):
        counters = [name for name, least, greatest in self.scope.counters
                    if 0 <= least and greatest < ROW_COUNT]
        return self.pick(4, lambda: self.variable(ROW),
                         1, lambda: f"m[{self.small()} - 1]",
                         3 if counters else 0, lambda: f"m[{self.random.choice(counters)}]")

    def plain_index(self):
        """Mostly the counter of the plain loop, plus a little."""
        name, least, greatest = self.plain_counter
        if self.chance(0.1) or abs(least) > 1000:
            return self.index(ROW, 0)
        slack = ROW_LENGTH - 1 - greatest + self.chance(5 * self.risk)
        return self.pick(
            4, lambda: f"{name} + {self.random.choice([-least, slack])}",
            2, lambda: f"{name} + {self.random.randint(-least, slack)}",
            1 if slack + least > SMALL else 0, lambda: f"{name} + {-least} + {self.small()}",
            1, lambda: str(self.random.randrange(ROW_LENGTH)))

    def plain_element(self):
        return f"{self.plain_row()}[{self.plain_index()}]"

    def plain_value(self, places, depth=2):
        """Arithmetic with no effect but a possible error, as in the loops that get vectorised."""
        def operand():
            return self.plain_value(places, depth - 1)

        return self.pick(
            3, self.plain_element, 3, lambda: self.random.choice(places), 1, self.constant,
            1, lambda: self.random.choice([self.small(), self.scope.counters[-1][0], "g"]),
            4 * depth, lambda: f"({operand()} {self.random.choice('+-*')} {operand()})",
            depth, lambda: f"({operand()} {self.random.choice(['div', 'mod'])} {self.divisor(0)})",
            depth / 2, lambda: f"larger({operand()}, {operand()})")

    def plain_statement(self, places, depth):
        def value():
            return self.plain_value(places)

        def arm():
            count = self.random.randint(1, 2)
            return block([self.plain_statement(places, depth // 2) for _ in range(count)])

        def test():
            return f"{self.plain_element()} {self.random.choice(['<', '>=', '<>'])} {value()}"

        def flag():
            return f"f[{self.plain_index()}]"

        return self.pick(
            6, lambda: f"{self.random.choice(places)} := {value()}",
            2, lambda: f"h := h + {value()}",
            1, lambda: f"{flag()} := {test()} or not {flag()}",
            2 * depth, lambda: f"if {test()} then {arm()}",
            3 * depth, lambda: f"if {test()} then {arm()} else {arm()}",
            depth, self.guarded_access,
            depth, lambda: self.plain_inner_loop(places))

    def carry(self):
        """A quotient or a remainder that goes round a loop."""
        name, base = self.variable(INTEGER), self.random.choice([3, 7, 10, 10000, 2 ** 31 - 1])
        return block([f"h := {name} * {self.small()} + {self.integer(1)}", f"g := g + h mod {base}",
                      f"{name} := h {self.random.choice(['div', 'mod'])} {base}"])

    def plain_choice(self):
        """A short choice between two stores, as in a merge."""
        def arm():
            step = self.random.choice(["", "; h := h + 1", f"; to := {self.plain_element()}"])
            return f"begin {self.random.choice(places)} := {self.plain_value(places, 0)}{step} end"

        self.plain_counter = self.scope.counters[-1]
        places = [self.plain_element(), self.plain_element()]
        test = f"{self.plain_element()} < {self.plain_element()}"
        if self.chance(0.3):
            test += f" {self.random.choice(['and', 'or'])} not f[{self.plain_index()}]"
        return f"if {test} then {arm()} else {arm()}"

    def plain_inner_loop(self, places):
        counters = self.scope.counters
        if len(counters) == len(COUNTERS):
            return "begin end"
        name = COUNTERS[len(counters)]
        counters.append((name, 0, ROW_COUNT - 1))
        body = self.plain_statement(places, 0)
        counters.pop()
        return f"for {name} := 0 to {self.small()} - {self.random.choice([1, 2])} do {body}"

    def plain_statements(self):
        self.plain_counter = self.scope.counters[-1]
        places = [self.plain_element() for _ in range(self.random.randint(1, 2))]
        start = [f"to := {self.plain_value(places)}"] if self.chance(0.5) else []
        places += ["to"] if start or self.chance(0.2) else []
        return start + [self.plain_statement(places, self.random.randint(1, 2))
                        for _ in range(self.random.randint(1, 2))]
