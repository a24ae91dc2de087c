#!/usr/bin/env python3
"""Checks where comments say that variables live, against the machine: places.py COUNT.

Each random routine writes its variables here and there. As it comes to such a line, the value that
it then writes must be in one of the places that the routine's opening comment gives.
"""

import base64
import json
import random
import re
import subprocess
import sys
import tempfile

NAMES = list("abcdefghjk")


def statements(draw, depth):
    lines = []
    for _ in range(draw.randint(2, 5)):
        target, left, right = (draw.choice(NAMES) for _ in range(3))
        lines += draw.choice([
            [f"{target} := {left} * 3 + {right} + 1001;"], [f"{target} := {left};"],
            [f"{target} := {draw.randint(100, 999)};"], [f"{target} := other({left});"],
            [f"writeln({left});"], [f"writeln({right});"]])
        if depth and draw.random() < 0.4:
            heading = draw.choice([f"if {left} < {right} then", f"for i{depth} := 1 to 2 do"])
            lines += [f"{heading} begin", *statements(draw, depth - 1), "end;"]
    return lines


def program(seed):
    draw = random.Random(seed)
    body = statements(draw, 2) + statements(draw, 2) + [f"writeln({name});" for name in NAMES]
    return ["program", "function other (n : integer) : integer; begin other := n + 77 end;",
            f"procedure p ({', '.join(NAMES[:5])} : integer);",
            f"var {', '.join(NAMES[5:])}, i1, i2 : integer;", "begin", *body, "end;",
            "begin p(readln(), readln(), readln(), readln(), readln()) end."]


def claims(assembly):
    """The places of each variable of which the comment says no more than that."""
    opening = re.search(r"# The procedure p\.\n((?:#.*\n)*)", assembly)
    lines = re.findall(r"^# - (\w) (.*lives .*|.*once the frame is made)$", opening[1], re.M)
    return {name: re.findall(r"(-?\d*)(\(?)([$%](?:r\d+|\w+))", text) for name, text in lines
            if not re.search("elsewhere|constant|another", text)}


def faults(source, build):
    run, rows = build["run"], build["assembly"]["lines"]
    places, written = claims(build["assembly"]["text"]), base64.b64decode(run["output"])
    registers, memory, line, offset_written = {}, {}, 0, 0
    for step in run["steps"]:
        registers |= {run["registers"][number][-2:]: value for number, value in step.get("r", [])}
        memory |= {address: value for address, _, value in step.get("w", [])}
        offset_written = step.get("o", offset_written)
        is_new, line = rows[step["i"]] not in (0, line), rows[step["i"]] or line
        shown = re.match(r"writeln\((\w)\)", source[line - 1]) if is_new else None
        if not shown or not written[offset_written:][:1].strip():
            continue
        value = int(written[offset_written:].split()[0])
        held = [memory.get(registers.get(name[-2:], 0) + int(offset or 0), 0) if is_address
                else registers.get(name[-2:], 0)
                for offset, is_address, name in places.get(shown[1], [])]
        if held:
            yield None if any((own - value) % 2 ** 32 == 0 for own in held) else f"line {line}"


def main():
    verdicts = []
    with tempfile.NamedTemporaryFile("w") as given:
        print(11, 222, 3333, 44444, 555555, file=given, flush=True)
        for seed in range(int(sys.argv[1])):
            source, target = program(seed), ["x86", "x86-64"][seed % 2]
            page = subprocess.run(["ppc", "-w", "-emit-html", "-target", target, "-input",
                                   given.name, "-"], input="\n".join(source), text=True,
                                  stdout=subprocess.PIPE, check=True).stdout
            for build in json.loads(re.search('id="data">(.*?)</script>', page)[1])[:-3]:
                if "# The procedure p." in build["assembly"]["text"]:
                    name = f"seed {seed}, {build['target']} -O{build['level']}"
                    verdicts += [fault and f"{name}: {fault}" for fault in faults(source, build)]
    wrong = [verdict for verdict in verdicts if verdict]
    print(*wrong, f"{len(verdicts)} places were checked; {len(wrong)} were wrong", sep="\n")
    return bool(wrong) or not verdicts


if __name__ == "__main__":
    sys.exit(main())
