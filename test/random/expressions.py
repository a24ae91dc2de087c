"""Random well-typed expressions, rich in side effects and edge values."""

from dataclasses import dataclass, field

INTEGER, BOOLEAN = "integer", "boolean"
ROW, FLAGS = "array of integer", "array of boolean"
GRID, FLAG_GRID, CUBE = f"array of {ROW}", f"array of {FLAGS}", f"array of array of {ROW}"
TEXT = "array of byte"
ARRAYS = [ROW, FLAGS, TEXT, GRID, FLAG_GRID, CUBE]

# Unless the program takes a risk, an array of values has at least ROW_LENGTH elements, an array of
# arrays has ROW_COUNT, and a "small" variable is from 1 to SMALL.
ROW_LENGTH, ROW_COUNT, SMALL = 40, 4, 4
# The helper that makes a full array of each type, and about how many steps that takes.
MAKERS = {ROW: ("row", 100), FLAGS: ("flags", 100), GRID: ("grid", 400),
          TEXT: ("text", 100), FLAG_GRID: ("flagGrid", 400), CUBE: ("cube", 1600)}

EDGES = [0, 1, -1, 2, -2, 3, 4, 7, 8, 10, 16, 255, 256, 32767, 32768, -32768, -32769, 65535, 65536,
         8191, 8192, 1073741824, 2147483647, -2147483647, -2147483648, 536870912, 46341]


@dataclass
class Routine:
    name: str
    formals: list  # of types
    result: str  # or None
    is_recursive: bool  # then its first formal is the depth left
    cost: int = 0


@dataclass
class Scope:
    variables: dict  # from each type to names
    small: list
    routines: list  # that may be called
    budget: int  # of steps, for all the iterations of the enclosing loops
    repeats: int = 1
    counters: list = field(default_factory=list)  # of (name, least, greatest)


def element_of(array):
    return array.removeprefix("array of ")


def length_of(array):
    return ROW_LENGTH if array in (ROW, FLAGS, TEXT) else ROW_COUNT


class Expressions:
    def __init__(self, random):
        self.random = random
        self.risk = random.choice([0, 0, 0.002, 0.01, 0.03])
        self.scope = None

    def chance(self, probability):
        return self.random.random() < probability

    def pick(self, *weighted):
        """Calls one of the functions, each given after its weight."""
        return self.random.choices(weighted[1::2], weighted[::2])[0]()

    def afford(self, cost):
        if cost * self.scope.repeats > self.scope.budget:
            return False
        self.scope.budget -= cost * self.scope.repeats
        return True

    def constant(self):
        value = self.random.choice(EDGES) if self.chance(0.5) else self.random.randint(-9, 20)
        return f"0x{value:X}" if value >= 0 and self.chance(0.05) else str(value)

    def small(self):
        return self.random.choice([*self.scope.small, str(self.random.randint(1, SMALL))])

    def variable(self, kind):
        return self.random.choice(self.scope.variables[kind])

    def linear_index(self, length):
        """An index that moves with a loop's counter, and is in range unless a risk is taken."""
        counters = self.scope.counters
        name, least, greatest = self.random.choice(counters[-2:] + counters[-1:] * 2)
        is_risky = self.chance(5 * self.risk)
        forms = [(name, least, greatest), (f"{name} * 2", 2 * least, 2 * greatest),
                 (f"-{name}", -greatest, -least),
                 (f"{name} + {self.small()}", least + 1, greatest + SMALL),
                 (f"{name} - {self.small()}", least - SMALL, greatest - 1),
                 (f"{self.small()} * {name}", min(least, SMALL * least),
                  max(greatest, SMALL * greatest))]
        text, low, high = self.random.choice(forms + forms[:1] * 3)
        if high - low >= length or abs(low) > 1000:
            return f"{name} + {self.constant()}" if is_risky else self.bounded(name, length)
        slack = [-low, length - 1 - high]
        offset = self.random.choice([slack[0] - 1, slack[1] + 1] if is_risky
                                    else [*slack, self.random.randint(*slack)])
        return f"{text} + {offset}" if offset else text

    def bounded(self, text, length):
        half = length // 2
        return f"({text}) mod {half} + {half}"

    def index(self, array, depth):
        length = length_of(array)
        if self.chance(self.risk):
            return self.random.choice([self.integer(depth), str(length), "-1"])
        if self.scope.counters and self.chance(0.8):
            return self.linear_index(length)
        return self.pick(3, lambda: str(self.random.randrange(length)),
                         2, lambda: f"{self.small()} - 1",
                         2, lambda: self.bounded(self.integer(depth), length))

    def element(self, kind, depth):
        array = TEXT if kind == INTEGER and self.chance(0.15) else f"array of {kind}"
        return f"{self.array(array, depth - 1)}[{self.index(array, depth - 1)}]"

    def call(self, kind, depth):
        """Returns None if no routine of that type can be afforded."""
        choices = [routine for routine in self.scope.routines if routine.result == kind]
        routine = self.random.choice(choices) if choices else None
        if not routine or not self.afford(routine.cost):
            return None
        arguments = [self.expression(formal, depth - 1) for formal in routine.formals]
        if routine.is_recursive:
            arguments[0] = self.small()
        return f"{routine.name}({', '.join(arguments)})"

    def divisor(self, depth):
        if self.chance(3 * self.risk):
            return self.integer(depth)
        return self.pick(3, lambda: str(self.random.choice([edge for edge in EDGES if edge])),
                         2, self.small,
                         1, lambda: f"(-{self.small()})",
                         2, lambda: f"(2 * {self.integer(depth)} + 1)")

    def operation(self, depth):
        operator = self.random.choice(["+", "+", "-", "-", "*", "*", "/", "div", "mod"])
        left = self.integer(depth - 1)
        right = self.integer(depth - 1) if operator in "+-*" else self.divisor(depth - 1)
        return f"({left} {operator} {right})"

    def integer(self, depth):
        if depth <= 0:
            counters = [name for name, _, _ in self.scope.counters]
            return self.pick(4, self.constant, 5, lambda: self.variable(INTEGER),
                             2, lambda: self.random.choice(counters + self.scope.small))
        is_quiet = self.scope.repeats > 1 and self.chance(0.9)
        return self.pick(
            10, lambda: self.operation(depth),
            4, lambda: self.integer(0),
            2, lambda: f"-{self.integer(depth - 1)}",
            8 if self.scope.counters else 3, lambda: self.element(INTEGER, depth),
            2, lambda: self.call(INTEGER, depth) or self.constant(),
            0 if is_quiet else 2, lambda: f"shown({self.integer(depth - 1)})",
            0.5, lambda: f"length({self.array(self.random.choice(ARRAYS), depth - 1)})",
            0.3 if self.scope.repeats == 1 else 0, lambda: "readln()",
            0.03, lambda: "readchar()" if self.risk else "0")

    def comparison(self, depth):
        operator = self.random.choice(["<", "<=", ">", ">=", "=", "<>"])
        return f"({self.integer(depth - 1)} {operator} {self.integer(depth - 1)})"

    def boolean(self, depth):
        if depth <= 0:
            return self.random.choice(["true", "false", *[self.variable(BOOLEAN)] * 3])
        operator = self.random.choice(["and", "and", "or", "or", "=", "<>"])
        return self.pick(
            6, lambda: self.comparison(depth),
            3, lambda: f"({self.boolean(depth - 1)} {operator} {self.boolean(depth - 1)})",
            1, lambda: f"(not {self.boolean(depth - 1)})",
            1, lambda: self.boolean(0),
            2, lambda: self.element(BOOLEAN, depth),
            1, lambda: self.call(BOOLEAN, depth) or self.boolean(0))

    def new_array(self, kind, depth):
        maker, cost = MAKERS[kind]
        if not self.afford(cost):
            return None
        if self.chance(3 * self.risk):
            return f"new array of {element_of(kind)} [{self.integer(depth - 1)} mod 50]"
        if kind == TEXT and self.chance(0.4):
            letters = self.random.choices(["a", "é", "''", "\\", " ", "#"], k=ROW_LENGTH)
            return f"asText('{''.join(letters)}')"
        if kind in (ROW, FLAGS, TEXT) and self.chance(0.5):
            return f"new array of {element_of(kind)} [{ROW_LENGTH} + {self.small()}]"
        return f"{maker}({self.integer(depth - 1)})"

    def array(self, kind, depth):
        if depth <= 0:
            return self.variable(kind)
        return self.pick(
            8, lambda: self.variable(kind),
            3 if f"array of {kind}" in ARRAYS else 0, lambda: self.element(kind, depth),
            1, lambda: self.new_array(kind, depth) or self.variable(kind),
            1, lambda: self.call(kind, depth) or self.variable(kind))

    def expression(self, kind, depth):
        if kind == INTEGER:
            return self.integer(depth)
        return self.boolean(depth) if kind == BOOLEAN else self.array(kind, depth)
