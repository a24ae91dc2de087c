#!/usr/bin/env python3
"""Runs random programs in many ways, and reports those on which the ways disagree."""

import argparse
import re
import sys
import tempfile
import timeit
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

import hot
import whole
from generate import generate

sys.path.insert(0, str(Path(__file__).parent.parent / "tools"))
import modes  # noqa: E402

ALWAYS = ["iupp", "iupp -fno-fold -O0", "x86-64 -O0", "x86-64 -O2", "spim"]
# Each program also gets one of these.
IN_TURN = ["aarch64 -O2", "aarch64 -O3", "aarch64 -Og -fcollect-always",
           "x86 -O2", "mips-linux -O2", "mipsel-linux -O2 -fcollect-always", "run -O3",
           "x86-64 -fcollect-always", "x86 -fcollect-always", "mips-linux -fcollect-always",
           "x86-64+libc -fcollect-always", "x86+libc -fcollect-always", "x86 -O0", "spim -O0",
           "mips-linux -O0", "mipsel-linux -O0", "x86-64 -O1 -fno-fold", "iupp -target mips",
           "iupp -fcollect-always", "x86-64 -fno-checks", "spim -fno-checks",
           "iupp -target mips -fno-checks", "x86 -fno-checks -O0", "x86-64 -g -O2", "spim -O1",
           "spim -Og", "x86 -Og", "x86-64+libc -Og", "spim -O3", "x86 -O3", "mips-linux -O3",
           "x86-64+libc -O3 -fcollect-always"]
GENERATORS = {"mixed": generate, "whole": whole.generate, "hot": hot.generate}
UPP_DUMPS = [["-dupp"], ["-dupp-opt"], ["-dupp", "-fno-fold", "-Og"], ["-dupp-opt", "-O3"]]


def spread(program, random):
    """Breaks lines at random spaces, so that an error's line tells which operand it is about."""
    chance = random.choice([0, 0.1, 0.6])
    return re.sub(r"'[^']*'| ", lambda found: "\n" if found[0] == " " and random.random() < chance
                  else found[0], program)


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


def least_time(action):
    """The least of three, since other work on the machine can only add to a time."""
    return min(timeit.repeat(action, number=1, repeat=3))


def timed(ppc, level, source, text):
    """Returns the seconds that the build takes, and those that the run does."""
    program = source.with_name("timed")
    command = [ppc, "-w", level, source, "-o", program]
    build = timeit.timeit(lambda: modes.execute(command), number=1)
    return build, least_time(lambda: modes.execute([program], text))


def cliffs(ppc, source, text):
    quick_build, quick_run = timed(ppc, "-O1", source, text)
    for level in ("-O2", "-O3"):
        build, run = timed(ppc, level, source, text)
        if build > 10 * quick_build + 0.3:
            yield f"compile time at {level} ({build:.2f} s, against {quick_build:.2f} s at -O1)"
        if run > 1.5 * quick_run + 0.002:
            yield f"run time at {level} ({run:.4f} s, against {quick_run:.4f} s at -O1)"


def check(options, seed):
    """Returns how the program ends, and the modes that disagree with -ipp."""
    program, text = GENERATORS[options.programs](seed)
    program = spread(program, Random(seed))
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "random.p")
        source.write_text(program, encoding="utf-8")
        expected = modes.run(options.ppc, "ipp", source, text.encode())
        chosen = options.mode or [*ALWAYS, IN_TURN[seed % len(IN_TURN)]]
        wrong = [mode for mode in chosen if not (expected.status and "-fno-checks" in mode)
                 and not modes.agrees(mode, modes.run(options.ppc, mode, source, text.encode()),
                                      expected)]
        if expected.status not in (0, 2):
            wrong.append("ipp")
        if seed % 10 == 0 and not reads_back(options.ppc, source, text.encode(), expected):
            wrong.append("dpp")
        dump = UPP_DUMPS[seed % len(UPP_DUMPS)]
        if not options.mode and not upp_reads_back(options.ppc, source, text.encode(), expected,
                                                   dump):
            wrong.append(" ".join(dump))
        if options.cliffs:
            long_text = hot.LONG_INPUT if options.programs == "hot" else text
            found = list(cliffs(options.ppc, source, long_text.encode()))
            wrong += found and cliffs(options.ppc, source, long_text.encode())  # not by chance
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
    parser.add_argument("--programs", choices=GENERATORS, default="mixed")
    parser.add_argument("--keep", type=Path, help="a folder for the programs that fail")
    parser.add_argument("--cliffs", action="store_true",
                        help="also flag times that are far from those of -O1")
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
