#!/usr/bin/env python3
"""Runs random programs in many ways, and reports those on which the ways disagree."""

import argparse
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import whole
from generate import generate

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))
import modes  # noqa: E402

ALWAYS = ["iupp", "iupp -fno-fold -O0", "x86-64 -O0", "x86-64 -O2", "spim"]
# Each program also gets one of these.
IN_TURN = ["x86 -O2", "mips-linux -O2", "mipsel-linux -O2 -fcollect-always", "run -O3",
           "x86-64 -fcollect-always", "x86 -fcollect-always", "mips-linux -fcollect-always",
           "x86-64+libc -fcollect-always", "x86+libc -fcollect-always", "x86 -O0", "spim -O0",
           "mips-linux -O0", "mipsel-linux -O0", "x86-64 -O1 -fno-fold", "iupp -target mips",
           "iupp -fcollect-always", "x86-64 -fno-checks", "spim -fno-checks",
           "iupp -target mips -fno-checks", "x86 -fno-checks -O0", "x86-64 -g -O2", "spim -O1",
           "spim -Og", "x86 -Og", "x86-64+libc -Og"]
UPP_DUMPS = [["-dupp"], ["-dupp-opt"], ["-dupp", "-fno-fold", "-Og"], ["-dupp-opt", "-O3"]]


def reads_back(ppc, source, text, expected):
    """Whether the printed program behaves as the original, and prints as itself."""
    copy = source.with_name("printed.p")
    copy.write_bytes(modes.execute([ppc, "-w", "-dpp", source]).output)
    return (modes.execute([ppc, "-w", "-dpp", copy]).output == copy.read_bytes()
            and modes.run(ppc, "ipp", copy, text).output == expected.output)


def upp_reads_back(ppc, source, text, expected, dump):
    """Whether the printed UPP prints as itself, and writes what the original does."""
    copy = source.with_name("printed.upp")
    copy.write_bytes(modes.execute([ppc, "-w", *dump, source]).output)
    outcomes = (modes.run(ppc, mode, copy, text) for mode in ("iupp", "x86-64"))
    return (modes.execute([ppc, "-dupp", "-fno-fold", copy]).output == copy.read_bytes()
            and all((outcome.output, outcome.status) == (expected.output, expected.status)
                    for outcome in outcomes))


def timed(ppc, level, source, text):
    """Returns the seconds that the build takes, and those that the run does."""
    start = time.perf_counter()
    with modes.built(ppc, f"x86-64 {level}", source) as program:
        middle = time.perf_counter()
        program(text)
        return middle - start, time.perf_counter() - middle


def cliffs(ppc, source, text):
    quick_build, quick_run = timed(ppc, "-O0", source, text)[0], timed(ppc, "-O1", source, text)[1]
    for level in ("-O2", "-O3"):
        build, run = timed(ppc, level, source, text)
        if build > 20 * quick_build + 0.5:
            yield f"compile time at {level} ({build:.2f} s, against {quick_build:.2f} s at -O0)"
        if run > 2 * quick_run + 0.02:
            yield f"run time at {level} ({run:.3f} s, against {quick_run:.3f} s at -O1)"


def check(options, seed):
    """Returns how the program ends, and the modes that disagree with -ipp."""
    program, text = (whole.generate if options.whole else generate)(seed)
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "random.p")
        source.write_text(program, encoding="utf-8")
        expected = modes.run(options.ppc, "ipp", source, text.encode())
        chosen = options.mode or [*ALWAYS, IN_TURN[seed % len(IN_TURN)]]
        wrong = [mode for mode in chosen if not (expected.status and "-fno-checks" in mode)
                 and modes.run(options.ppc, mode, source, text.encode()) != expected]
        if expected.status not in (0, 2):
            wrong.append("ipp")
        if seed % 10 == 0 and not reads_back(options.ppc, source, text.encode(), expected):
            wrong.append("dpp")
        dump = UPP_DUMPS[seed % len(UPP_DUMPS)]
        if not options.mode and not upp_reads_back(options.ppc, source, text.encode(), expected,
                                                   dump):
            wrong.append(" ".join(dump))
        if options.cliffs:
            wrong += cliffs(options.ppc, source, text.encode())
    if wrong and options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
        (options.keep / f"{seed}.p").write_text(program, encoding="utf-8")
        (options.keep / f"{seed}.in").write_bytes(text.encode())
    return expected.status, wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--ppc", default="build/bin/ppc")
    parser.add_argument("--mode", action="append", help='as in "java" or "x86 -O1"')
    parser.add_argument("--whole", action="store_true", help="take the programs of whole.py")
    parser.add_argument("--keep", type=Path, help="a folder for the programs that fail")
    parser.add_argument("--cliffs", action="store_true",
                        help="also flag times that are far from those of -O0 or -O1")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    tally = Counter()
    with ProcessPoolExecutor() as pool:
        for seed, (status, wrong) in zip(seeds, pool.map(partial(check, options), seeds)):
            tally.update(errors=status == 2, wrong=bool(wrong))
            if wrong:
                print(f"seed {seed} differs in: {', '.join(wrong)}", flush=True)
    print(f"{options.count} programs, {tally['errors']} ending in a run-time error: "
          f"{tally['wrong']} disagreed")
    return tally["wrong"] > 0


if __name__ == "__main__":
    sys.exit(main())
