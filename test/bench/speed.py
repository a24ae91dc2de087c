"""How fast compiled programs run, beside their twins in Free Pascal and C."""

import filecmp
import sys
from pathlib import Path
from random import Random

from measure import best_times, mean, peak_megabytes

PROGRAMS = Path(__file__).parent / "programs"
COMPUTATION = {"takeuchi": 11, "queens": 12, "sieve": 8000000, "matrix": 700, "paths": 700,
               "subsequence": 10000, "knapsack": 4000, "stencil": 450, "quicksort": 2000000,
               "mergesort": 2000000, "heapsort": 1000000, "selection": 20000,
               "division": 2500, "factorial": 12000}
TRAFFIC = {"arrays": 15000000, "output": 5000000, "input": 5000000}
# Merging its equal calls makes it hundreds of times faster, which would swamp any mean.
SET_APART = {"fibonacci": 40}
PEERS = ["fpc", "gcc", "clang"]


def builds(options, name, folder):
    """The commands that build a program, with ppc and then with each peer."""
    source = PROGRAMS / name
    return [[options.ppc, *options.flags, f"{source}.p", "-o", folder / "ppc"],
            ["fpc", "-O3", "-v0", f"-FE{folder}", f"-o{folder}/fpc", f"{source}.pas"],
            ["gcc", "-O3", f"{source}.c", "-o", folder / "gcc"],
            [options.clang, "-O3", f"{source}.c", "-o", folder / "clang"]]


def write_input(name, size, path):
    random = Random(1)
    values = [random.randint(-10 ** 6, 10 ** 6) for _ in range(size if name == "input" else 0)]
    path.write_text("\n".join(map(str, [size, *values])) + "\n")


def compare(options, name, size, folder):
    """Prints a row, and returns each peer's time as a multiple of ppc's."""
    source = folder / "input"
    write_input(name, max(4, int(size * options.scale)), source)
    compile_times = best_times(builds(options, name, folder), options.rounds)
    programs = [folder / compiler for compiler in ["ppc", *PEERS]]
    memory = [peak_megabytes([program], source, f"{program}.out") for program in programs]
    for peer in programs[1:]:
        if not filecmp.cmp(f"{programs[0]}.out", f"{peer}.out", shallow=False):
            sys.exit(f"{name}: the outputs of ppc and {peer.name} differ")
    own, *others = best_times([[program] for program in programs], options.rounds, source)
    ratios = [other / own for other in others]
    print(f"{name:16}{own * 1000:7.0f}" + "".join(f"{ratio:7.2f}" for ratio in ratios) + "  "
          + "".join(f"{megabytes:6.1f}" for megabytes in memory[:3]) + "  "
          + "".join(f"{time * 1000:6.0f}" for time in compile_times[:3]), flush=True)
    return ratios


def print_means(title, rows):
    if rows:
        print(f"{title:23}" + "".join(f"{mean(column):7.2f}" for column in zip(*rows)))


def report(options, folder):
    print(f"{'':16}{'ms':>7}{'times slower':>21}{'peak MB':>20}{'compile, ms':>20}")
    print(f"{'':16}    ppc    fpc    gcc  clang     ppc   fpc   gcc     ppc   fpc   gcc")

    def run(sizes):
        return [compare(options, name, size, folder) for name, size in sizes.items()
                if not options.only or name in options.only]

    computation = run(COMPUTATION)
    print_means("= computation", computation)
    traffic = run(TRAFFIC)
    print_means("= allocation and I/O", traffic)
    print_means("= all", computation + traffic)
    run(SET_APART)
