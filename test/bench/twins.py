"""Translates the tree that -emit-ast prints into C or Free Pascal, with no checks.

It takes what the benchmark's programs use: the core language, `for`, `div`, `mod` and `length`.
"""

import json
import subprocess

ARRAY = "array of "


def calls(node):
    if isinstance(node, dict):
        return node.get("kind") == "call" or calls(list(node.values()))
    return isinstance(node, list) and any(map(calls, node))


class Twin:
    """Each kind of node has a method, which takes the node's fields."""

    def text(self, node):
        return getattr(self, f"on_{node['kind']}")(**node) if node else self.on_block([])

    def on_variable(self, name, **_):
        return f"{name}_"

    def on_number(self, value, **_):
        return f"({value})"

    def on_boolean(self, value, **_):
        return str(value).lower()

    def on_index(self, array, index, **_):
        return f"{self.text(array)}[{self.text(index)}]"


class C(Twin):
    OPERATORS = {"=": "==", "<>": "!=", "and": "&&", "or": "||", "not": "!", "div": "/", "mod": "%"}
    START = """#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
static int readln(void) { int value; if (scanf("%d", &value) != 1) exit(2); return value; }
static void write(int value) { printf("%d", value); }
static void writeln(int value) { printf("%d\\n", value); }
"""

    # Only for a program that asks for a length, since C compilers know most about plain calloc.
    LENGTHS = """static void *with_length(long count, long size) {
  long *block = calloc(count * size + 16, 1);
  block[1] = count;
  return block + 2;
}
#define calloc with_length
static int length(void *array) { return ((long *)array)[-1]; }
"""

    def __init__(self):
        self.count = 0

    def type(self, name):
        if name and name.startswith(ARRAY):
            return self.type(name.removeprefix(ARRAY)) + "*"
        return {"integer": "int", "boolean": "bool", None: "void"}[name]

    def in_order(self, form, *operands):
        """C may evaluate operands in any order, which a call could show."""
        texts = list(map(self.text, operands))
        if len(operands) < 2 or not calls(list(operands)):
            return form.format(*texts)
        self.count += 1
        names = [f"operand{self.count}x{rank}" for rank in range(len(operands))]
        settings = "".join(f"__auto_type {name} = {text}; " for name, text in zip(names, texts))
        return f"({{ {settings}{form.format(*names)}; }})"

    def on_unary(self, operator, operand, **_):
        return f"({self.OPERATORS.get(operator, operator)}{self.text(operand)})"

    def on_binary(self, operator, left, right, **_):
        form = f"({{}} {self.OPERATORS.get(operator, operator)} {{}})"
        if operator in ("and", "or"):
            return form.format(self.text(left), self.text(right))
        return self.in_order(form, left, right)

    def on_new(self, type, length, **_):
        element = self.type(type.removeprefix(ARRAY))
        return f"({element} *)calloc({self.text(length)}, sizeof({element}))"

    def on_call(self, name, builtin, arguments, **_):
        places = ", ".join(["{}"] * len(arguments))
        return self.in_order(f"{name if builtin else name + '_call'}({places})", *arguments)

    def on_block(self, statements, **_):
        return "{\n" + "".join(f"{self.text(statement)};\n" for statement in statements) + "}"

    def on_assign(self, target, value, **_):
        if target["kind"] == "index":
            return self.in_order("{}[{}] = {}", target["array"], target["index"], value)
        return f"{self.text(target)} = {self.text(value)}"

    def on_if(self, condition, then, **rest):
        return (f"if ({self.text(condition)}) {self.on_block([then])} "
                f"else {self.on_block([rest['else']])}")

    def on_while(self, condition, body, **_):
        return f"while ({self.text(condition)}) {self.text(body)}"

    def on_for(self, counter, first, last, step, body, **_):
        counter, test = self.text(counter), "<=" if step > 0 else ">="
        return (f"{{ {counter} = {self.text(first)}; for (int last = {self.text(last)}; "
                f"{counter} {test} last; {counter} += {step}) {self.text(body)}; }}")

    def variables(self, declarations, storage=""):
        return "".join(f"{storage}{self.type(each['type'])} {each['name']}_ = 0;\n"
                       for each in declarations)

    def heading(self, name, formals, result, **_):
        formals = ", ".join(f"{self.type(each['type'])} {each['name']}_" for each in formals)
        return f"static {self.type(result)} {name}_call({formals or 'void'})"

    def routine(self, routine):
        name, result = routine["name"], routine["result"]
        own = routine["locals"] + [{"name": name, "type": result}] * bool(result)
        return (f"{self.heading(**routine)} {{\n{self.variables(own)}{self.text(routine['body'])}\n"
                f"return {name + '_' if result else ''};\n}}\n")

    def on_program(self, globals, routines, main, **_):
        return "".join([self.START, self.variables(globals, "static "),
                        *(f"{self.heading(**routine)};\n" for routine in routines),
                        *map(self.routine, routines), f"int main(void) {self.text(main)}\n"])


class Pascal(Twin):
    """The order of operands is left to the compiler; the benchmark compares the outputs."""

    START = "{$mode objfpc}\nfunction readinteger : integer;\nbegin read(result) end;\n"

    def __init__(self):
        self.array_types = {}

    def type(self, name):
        if not name.startswith(ARRAY):
            return name
        element = self.type(name.removeprefix(ARRAY))
        self.array_types[f"{element}s"] = element
        return f"{element}s"

    def on_unary(self, operator, operand, **_):
        return f"({operator} {self.text(operand)})"

    def on_binary(self, operator, left, right, **_):
        return f"({self.text(left)} {'div' if operator == '/' else operator} {self.text(right)})"

    def on_new(self, type, length, **_):
        return f"new{self.type(type)}({self.text(length)})"

    def on_call(self, name, builtin, arguments, **_):
        own_name = {"readln": "readinteger"}.get(name, name) if builtin else f"{name}_call"
        return f"{own_name}({', '.join(map(self.text, arguments))})"

    def on_block(self, statements, **_):
        return "begin\n" + ";\n".join(map(self.text, statements)) + "\nend"

    def on_assign(self, target, value, **_):
        return f"{self.text(target)} := {self.text(value)}"

    def on_if(self, condition, then, **rest):
        return (f"if {self.text(condition)} then {self.on_block([then])} "
                f"else {self.text(rest['else'])}")

    def on_while(self, condition, body, **_):
        return f"while {self.text(condition)} do {self.text(body)}"

    def on_for(self, counter, first, last, step, body, **_):
        return (f"for {self.text(counter)} := {self.text(first)} {'to' if step > 0 else 'downto'} "
                f"{self.text(last)} do {self.text(body)}")

    def variables(self, declarations):
        return "".join(f"var {each['name']}_ : {self.type(each['type'])};\n"
                       for each in declarations)

    def heading(self, kind, name, formals, result, **_):
        formals = "; ".join(f"{each['name']}_ : {self.type(each['type'])}" for each in formals)
        return f"{kind} {name}_call ({formals}){' : ' + self.type(result) if result else ''};"

    def routine(self, routine):
        name, result = routine["name"], routine["result"]
        own = routine["locals"] + [{"name": name, "type": result}] * bool(result)
        zeroing = "".join(f"{each['name']}_ := default({self.type(each['type'])});\n"
                          for each in own)
        return (f"{self.heading(**routine)}\n{self.variables(own)}begin\n{zeroing}"
                f"{self.text(routine['body'])};\n{f'result := {name}_' if result else ''}\nend;\n")

    def on_program(self, globals, routines, main, **_):
        code = [self.variables(globals),
                *(f"{self.heading(**routine)} forward;\n" for routine in routines),
                *map(self.routine, routines), f"{self.text(main)}.\n"]
        types = [f"type {name} = array of {element};\nfunction new{name} (n : integer) : {name};\n"
                 "begin result := nil; setlength(result, n) end;\n"
                 for name, element in self.array_types.items()]
        return "".join([self.START, *types, *code])


def write_twins(ppc, source, folder):
    """Writes twin.c and twin.pas."""
    tree = json.loads(subprocess.check_output([ppc, "-w", "-emit-ast", source]))
    code = C().text(tree)
    (folder / "twin.c").write_text(
        code.replace(C.START, C.START + C.LENGTHS) if "length(" in code else code)
    (folder / "twin.pas").write_text(Pascal().text(tree))
