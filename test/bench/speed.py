"""How fast programs run and compile, beside their twins in C and Free Pascal."""

import filecmp
import sys
from pathlib import Path
from random import Random

from measure import best_times, mean, seconds
from twins import write_twins

HERE = Path(__file__).parent
# Each is a folder of programs and their inputs.
GROUPS = ["unseen", "ordinary", "kernels", "traffic", "apart"]
COLUMNS = ["O3:best C", "O3:compile", "O2:best C", "O2:fpc", "O2:compile"]
C_FLAGS = ["-O3", "-march=native", "-fwrapv", "-w"]


def build(options, source, folder):
    """Returns the quicker C compiler's time over that of -O3, and fpc's over the default's."""
    write_twins(options.ppc, source, folder)
    ppc = [options.ppc, "-w", *options.flags, source, "-o"]
    fastest, default, gcc, clang, fpc = best_times(
        [[*ppc, folder / "O3", "-O3", "-march=native"], [*ppc, folder / "O2"],
         ["gcc", *C_FLAGS, folder / "twin.c", "-o", folder / "gcc"],
         [options.clang, *C_FLAGS, folder / "twin.c", "-o", folder / "clang"],
         ["fpc", "-O3", "-v0", folder / "twin.pas", f"-o{folder}/fpc"]], options.rounds)
    return min(gcc, clang) / fastest, fpc / default


def write_input(source, path):
    """The program that measures input is given as many numbers as its file says."""
    text, random = source.with_suffix(".in").read_text(), Random(1)
    count = int(text) if source.stem == "input" else 0
    path.write_text(text + "".join(f"{random.randint(-10 ** 6, 10 ** 6)}\n" for _ in range(count)))


def compare(options, source, folder):
    """Returns the time of -O3's code, and the ratios of COLUMNS."""
    compiling = build(options, source, folder)
    write_input(source, folder / "input")
    programs = [folder / name for name in ("O3", "O2", "gcc", "clang", "fpc")]
    for program in programs:
        seconds([program], folder / "input", f"{program}.out")
        if not filecmp.cmp(f"{programs[0]}.out", f"{program}.out", shallow=False):
            sys.exit(f"{source.stem}: the outputs of ppc and {program.name} differ")
    fastest, default, gcc, clang, fpc = best_times([[program] for program in programs],
                                                   options.rounds, folder / "input")
    best_c = min(gcc, clang)
    return fastest, [best_c / fastest, compiling[0], best_c / default, fpc / default, compiling[1]]


def print_row(name, milliseconds, ratios):
    print(f"{name:14}{milliseconds:>7}" + "".join(f"{ratio:11.2f}" for ratio in ratios), flush=True)


def report(options, folder):
    print(f"{'':14}{'O3, ms':>7}" + "".join(f"{column:>11}" for column in COLUMNS))
    for group in GROUPS:
        rows = []
        for source in sorted((HERE / group).glob("*.p")):
            if not options.only or {group, source.stem} & set(options.only):
                time, ratios = compare(options, source, folder)
                print_row(source.stem, round(time * 1000), ratios)
                rows.append(ratios)
        if rows:
            print_row(f"= {group}", "", map(mean, zip(*rows)))
