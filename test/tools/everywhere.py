#!/usr/bin/env python3
"""Runs a program in every mode, and compares each run with the cases in its comments.

    // INPUT: 4 5      starts a case; the text may hold escapes like \\r and \\xE9
    // OUTPUT: 20      a line of output
    // ERROR: ...      the last part of the run-time error that ends it
"""

import argparse
import codecs
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import modes

TARGETS = ["x86-64", "x86", "mips-linux", "spim", *(["mars"] if modes.MARS else [])]
MODES = ["ipp", "iupp", "iupp -O0 -fno-fold", "java", "x86-64 -O3", "x86-64+libc", "mipsel-linux",
         *TARGETS, *(f"{target} -O0" for target in TARGETS), "x86 -Og", "aarch64", "aarch64 -Og",
         "spim -Og"]


@dataclass
class Case:
    text: bytes = b""
    output: bytes = b""
    error: bytes = b""

    def is_met_by(self, outcome):
        if not self.error:
            return outcome == modes.Outcome(self.output, b"", 0)
        return ((outcome.output, outcome.status) == (self.output, 2)
                and outcome.errors.count(b"\n") == 1 and outcome.errors.endswith(self.error))


def read_cases(source):
    cases = []
    for kind, text in re.findall(rb"// (INPUT|OUTPUT|ERROR): ?(.*)", source.read_bytes()):
        text = codecs.escape_decode(text)[0]
        if kind == b"INPUT" or not cases:
            cases.append(Case())
        if kind == b"INPUT":
            cases[-1].text = text
        elif kind == b"OUTPUT":
            cases[-1].output += text + b"\n"
        else:
            cases[-1].error = text + b"\n"
    return cases or sys.exit(f"{source} has no case")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--without", nargs="+", default=[], help='as in "spim" or "java"')
    parser.add_argument("--flags", default="", help="more options for ppc")
    options = parser.parse_args()
    cases = read_cases(options.source)
    has_failed = False
    for mode in MODES:
        if mode.split()[0] in options.without:
            continue
        with modes.built("ppc", f"{mode} {options.flags}", options.source) as run:
            for case in cases:
                outcome = run(case.text)
                if not case.is_met_by(outcome):
                    print(f"{mode}: expected {case}, got {outcome}")
                    has_failed = True
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
