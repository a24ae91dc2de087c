#!/usr/bin/env python3
"""Checks ppc's liveness against LLVM's on random programs: colouring.py COUNT.

No two registers that interfere may have been given the same one, by LLVM or by -colour.
"""

import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "random"))
from generate import generate  # noqa: E402

SETTINGS = [(target, level) for level in ("-Og", "-O2")
            for target in ("mips", "x86", "x86-64", "aarch64")]


def textbook_faults(command, program, graph, edges):
    """Returns how many edges of one routine were compared, and the faults."""
    names = dict(re.findall(r'^ *"([^"]*)" \[label="([^\\]*)', graph, re.M))
    steps = subprocess.run([*command, "-colour=9", "-routine", "row"], input=program, text=True,
                           capture_output=True).stdout
    colours = dict(re.findall(r"^  (%\S+) +(\S+) ", steps, re.M))
    pairs = [(names[a], names[b]) for a, b in edges
             if re.match(r"pp\.row\W\d", a) and "-Og" in command]
    return len(pairs), [f"-colour gives {a} and {b} {colours[a]}" for a, b in pairs
                        if colours[a] == colours[b] != "memory"]


def main():
    edge_count = textbook_count = fault_count = 0
    for seed in range(int(sys.argv[1])):
        target, level = SETTINGS[seed % len(SETTINGS)]
        command = ["ppc", "-w", "-emit-interference", "-target", target, level, "-"]
        program = generate(seed)[0]
        graph = subprocess.run(command, input=program, stdout=subprocess.PIPE, text=True,
                               check=True).stdout
        given = dict(re.findall(r'^ *"([^"]*)" \[label="[^\\]*\\n([^"\\]*)', graph, re.M))
        edges = re.findall(r'"([^"]*)" -- "([^"]*)";', graph)
        faults = [f"{node} has no register" for node, name in given.items() if name == "?"]
        faults += [f"{a} and {b} share {given[a]}" for a, b in edges
                   if given[a] == given[b] and given[a][0] in "$%x"]
        count, more = textbook_faults(command, program, graph, edges)
        textbook_count += count
        faults += more
        for fault in faults:
            print(f"seed {seed}, {target} {level}: {fault}")
        edge_count += len(edges)
        fault_count += len(faults)
    print(f"{edge_count} edges, {fault_count} faults")
    return fault_count > 0 or edge_count == 0 or textbook_count == 0


if __name__ == "__main__":
    sys.exit(main())
