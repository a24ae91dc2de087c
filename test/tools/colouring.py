#!/usr/bin/env python3
"""Checks ppc's liveness against LLVM's on random programs: colouring.py COUNT.

No two registers that interfere may have been given the same one.
"""

import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "random"))
from generate import generate  # noqa: E402

SETTINGS = [(target, level) for level in ("-Og", "-O2") for target in ("mips", "x86", "x86-64")]


def main():
    edge_count = fault_count = 0
    for seed in range(int(sys.argv[1])):
        target, level = SETTINGS[seed % len(SETTINGS)]
        graph = subprocess.run(["ppc", "-w", "-emit-interference", "-target", target, level, "-"],
                               input=generate(seed)[0], stdout=subprocess.PIPE, text=True,
                               check=True).stdout
        given = dict(re.findall(r'^ *"([^"]*)" \[label="[^\\]*\\n([^"\\]*)', graph, re.M))
        edges = re.findall(r'"([^"]*)" -- "([^"]*)";', graph)
        faults = [f"{node} has no register" for node, name in given.items() if name == "?"]
        faults += [f"{a} and {b} share {given[a]}" for a, b in edges if given[a] == given[b]]
        for fault in faults:
            print(f"seed {seed}, {target} {level}: {fault}")
        edge_count += len(edges)
        fault_count += len(faults)
    print(f"{edge_count} edges, {fault_count} faults")
    return fault_count > 0 or edge_count == 0


if __name__ == "__main__":
    sys.exit(main())
