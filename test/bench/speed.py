"""How fast programs run and compile, beside their twins in C and Free Pascal."""

import filecmp
import sys
from pathlib import Path
from random import Random

from measure import best_times, mean, seconds
from twins import write_twins

HERE = Path(__file__).parent
# Each is a folder of programs and their inputs.
GROUPS = ["ordinary", "fresh", "kernels", "traffic", "apart"]
COLUMNS = ["gcc", "clang", "best C", "fpc", "compile"]
C_FLAGS = ["-O3", "-march=native", "-fwrapv", "-w"]


def build(options, source, folder):
    """Returns fpc's time to compile, over ppc's."""
    write_twins(options.ppc, source, folder)
    seconds(["gcc", *C_FLAGS, folder / "twin.c", "-o", folder / "gcc"])
    seconds([options.clang, *C_FLAGS, folder / "twin.c", "-o", folder / "clang"])
    own, peer = best_times([[options.ppc, "-w", *options.flags, source, "-o", folder / "ppc"],
                            ["fpc", "-O3", "-v0", folder / "twin.pas", f"-o{folder}/fpc"]],
                           options.rounds)
    return peer / own


def write_input(source, path):
    """The program that measures input is given as many numbers as its file says."""
    text, random = source.with_suffix(".in").read_text(), Random(1)
    count = int(text) if source.stem == "input" else 0
    path.write_text(text + "".join(f"{random.randint(-10 ** 6, 10 ** 6)}\n" for _ in range(count)))


def compare(options, source, folder):
    """Returns ppc's time, and the ratios of COLUMNS."""
    compiling = build(options, source, folder)
    write_input(source, folder / "input")
    programs = [folder / name for name in ("ppc", "gcc", "clang", "fpc")]
    for program in programs:
        seconds([program], folder / "input", f"{program}.out")
        if not filecmp.cmp(f"{programs[0]}.out", f"{program}.out", shallow=False):
            sys.exit(f"{source.stem}: the outputs of ppc and {program.name} differ")
    own, gcc, clang, fpc = best_times([[program] for program in programs], options.rounds,
                                      folder / "input")
    return own, [gcc / own, clang / own, min(gcc, clang) / own, fpc / own, compiling]


def print_row(name, milliseconds, ratios):
    print(f"{name:14}{milliseconds:>7}" + "".join(f"{ratio:9.2f}" for ratio in ratios), flush=True)


def report(options, folder):
    print(f"{'':14}{'ppc, ms':>7}" + "".join(f"{column:>9}" for column in COLUMNS))
    for group in GROUPS:
        rows = []
        for source in sorted((HERE / group).glob("*.p")):
            if not options.only or {group, source.stem} & set(options.only):
                time, ratios = compare(options, source, folder)
                print_row(source.stem, round(time * 1000), ratios)
                rows.append(ratios)
        if rows:
            print_row(f"= {group}", "", map(mean, zip(*rows)))
