#!/usr/bin/env python3
"""Runs the benchmarks. Needs fpc, gcc and clang."""

import argparse
import tempfile
from pathlib import Path

import compiling
import speed

PARTS = {"speed": speed, "compiling": compiling}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--part", choices=PARTS, help="the default is both")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="programs, or their folders")
    parser.add_argument("--ppc", default="build/bin/ppc")
    parser.add_argument("--clang", default="clang-22")
    parser.add_argument("--flags", type=str.split, default=[],
                        help="as in --flags=-skip-pass=lengths")
    parser.add_argument("--rounds", type=int, default=5, help="the best one counts")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for part in [options.part] if options.part else PARTS:
            PARTS[part].report(options, Path(folder))


if __name__ == "__main__":
    main()
