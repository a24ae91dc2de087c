#!/usr/bin/env python3
"""Checks the layout: layers.py ROOT.

A layer includes only the headers of those that its CMakeLists.txt names, and only a program's own
files use the standard streams or end the process.
"""

import re
import sys
from pathlib import Path

PROGRAM_FILES = re.compile(r"irgen/driver/|/main\.c$|support/(job|files|process)\.c$")
PRINTS_OR_EXITS = re.compile(
    r"^[^/\"\n]*\b(stderr|stdout|STD(ERR|OUT)_FILENO|(?<!->)_?exit\()", re.M)

root = Path(sys.argv[1])
layers = {}
for lists in (*root.glob("frontend/**/CMakeLists.txt"), *root.glob("irgen/**/CMakeLists.txt"),
              root / "runtime/CMakeLists.txt"):
    if found := re.search(r"add_layer\((\w+)[^)]*?(?:LINKS([^)]*))?\)", lists.read_text()):
        layers[lists.parent] = found[1], (found[2] or "").split()


def layer_of(path):
    return next((layers[folder] for folder in path.parents if folder in layers), (None, []))


faults = []
for path in (*root.glob("frontend/**/*.[chly]"), *root.glob("irgen/**/*.[chly]")):
    name, links = layer_of(path)
    text = path.read_text()
    for header in re.findall(r'^#include "(.*)"', text, re.M):
        other = layer_of(root / header)[0]
        if other not in (None, name, *links):
            faults.append(f"{path} includes {header}, but {name} does not name {other}")
    if not PROGRAM_FILES.search(str(path)):
        faults += [f"{path}: {found[0]}" for found in PRINTS_OR_EXITS.finditer(text)]
sys.exit("\n".join(faults) or None)
