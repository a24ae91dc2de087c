"""How long ppc itself takes: to compile, to print each view, and to interpret."""

from measure import best_times
from speed import PROGRAMS

ROUTINE = """function f{0} (n : integer) : integer;
var i, sum : integer;
begin
  sum := {0};
  for i := 0 to n - 1 do
    if table[i] > sum then sum := sum + table[i] div 3 else table[i] := sum - i;
  f{0} := sum
end;
"""
COMMANDS = ["-O0", "-O1", "-O2", "-O3", "-target mips", "-dpp", "-dupp", "-emit-llvm", "-emit-ast",
            "-emit-frames", "-compare-folding", "-emit-html", "-run", "-ipp", "-iupp"]


def program(routine_count, is_pascal=False):
    """Each routine takes 9 lines, with its call."""
    routines = "".join(ROUTINE.format(i) for i in range(routine_count))
    calls = "".join(f"  writeln(f{i}(size));\n" for i in range(routine_count))
    heading, start = ("{$mode objfpc} program sample;", "SetLength(table, size)") if is_pascal \
        else ("program", "table := new array of integer [size]")
    return (f"{heading}\nvar size : integer; table : array of integer;\n{routines}"
            f"begin\n  read{'' if is_pascal else 'ln'}(size);\n  {start};\n{calls}end.\n")


def report_short_program(options, folder):
    source, twin = folder / "short.p", folder / "short.pas"
    source.write_text(program(11))
    twin.write_text(program(11, is_pascal=True))
    print(f"\nSource to executable, {len(program(11).splitlines())} lines")
    for level, peer_level in ("-O0", "-O-"), ("-O2", "-O2"):
        own, peer = best_times([[options.ppc, level, source, "-o", folder / "short"],
                                ["fpc", peer_level, "-v0", twin]], 10 * options.rounds)
        print(f"  ppc {level} {own * 1000:5.1f} ms, fpc {peer_level} {peer * 1000:5.1f} ms: "
              f"{peer / own:.2f} times as fast")


def report_growth(options, folder):
    counts = [max(1, int(count * options.scale)) for count in (200, 2000)]
    sources = [folder / f"routines{count}.p" for count in counts]
    for source, count in zip(sources, counts):
        source.write_text(program(count))
    (folder / "input").write_text("10\n")
    print(f"\n{'Routines':18}{counts[0]:8}{counts[1]:8}  growth")
    for command in COMMANDS:
        output = [] if command in ("-run", "-ipp", "-iupp") else ["-o", folder / "product"]
        small, large = best_times([[options.ppc, "-w", *command.split(), source, *output]
                                   for source in sources], 1, folder / "input")
        print(f"  {command:16}{small * 1000:8.0f}{large * 1000:8.0f}{large / small:8.1f}",
              flush=True)


def report_interpreters(options, folder):
    print("\nInterpreters: times slower than gcc -O3")
    for name, size in ("matrix", 300), ("fibonacci", 35):
        (folder / "input").write_text(f"{max(4, int(size * options.scale))}\n")
        source = PROGRAMS / name
        best_times([["gcc", "-O3", f"{source}.c", "-o", folder / "gcc"]], 1)
        native, *own = best_times([[folder / "gcc"], [options.ppc, "-ipp", f"{source}.p"],
                                   [options.ppc, "-iupp", f"{source}.p"]],
                                  options.rounds, folder / "input")
        print(f"  {name:12}-ipp {own[0] / native:4.0f}   -iupp {own[1] / native:4.0f}")


def report(options, folder):
    report_short_program(options, folder)
    report_growth(options, folder)
    report_interpreters(options, folder)
