#!/usr/bin/env python3
"""Sets the instructions that MARS counts for ppc's code beside another compiler's.

Each row of COUNTS is a program's name and that compiler's count. NAME.p, NAME.in and NAME.out
stand in the same folder. PPC_MARS names MARS.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from measure import mean

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))
import modes  # noqa: E402

LEAST_COUNT = 1000  # a shorter run mostly measures its input and output


def count(ppc, source, flags):
    with tempfile.NamedTemporaryFile(suffix=".s") as assembly:
        modes.execute([ppc, "-w", "-target", "mips", *flags, source, "-o", assembly.name])
        outcome = modes.execute([*modes.mars_command(), "ic", assembly.name],
                                source.with_suffix(".in").read_bytes())
    if outcome.output != source.with_suffix(".out").read_bytes():
        sys.exit(f"{source}: wrong output")
    return int(outcome.errors.split()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=Path)
    parser.add_argument("--ppc", default="build/bin/ppc")
    options = parser.parse_args()
    print(f"{'':16}checked  unchecked")
    rows = []
    for name, reference in map(str.split, options.counts.read_text().splitlines()):
        if reference.isdigit() and int(reference) > LEAST_COUNT:
            source = (options.counts.parent / name).with_suffix(".p")
            rows.append([count(options.ppc, source, flags) / int(reference)
                         for flags in ([], ["-fno-checks"])])
            print(f"{source.stem:16}{rows[-1][0]:7.2f}{rows[-1][1]:11.2f}", flush=True)
    checked, unchecked = map(mean, zip(*rows))
    print(f"{'= all':16}{checked:7.3f}{unchecked:11.3f}")


if __name__ == "__main__":
    main()
