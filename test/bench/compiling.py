"""How long ppc itself takes: to compile a large program, to print each view, and to interpret."""

from measure import best_times, seconds
from speed import C_FLAGS, HERE
from twins import write_twins

ROUTINE = """function f{0} (n : integer) : integer;
var i, sum : integer;
begin
  sum := {0}; i := 0;
  while i < n do
  begin
    if table[i] > sum then sum := sum + table[i] / 3 else table[i] := sum - i;
    i := i + 1
  end;
  f{0} := sum end;
"""
COMMANDS = ["-O0", "-O1", "-O2", "-O3", "-target mips", "-dpp", "-dupp", "-emit-llvm", "-emit-ast",
            "-emit-frames", "-compare-folding", "-emit-html", "-run", "-ipp", "-iupp"]


def program(routine_count):
    """Each routine takes 11 lines, with its call."""
    routines = "".join(ROUTINE.format(i) for i in range(routine_count))
    calls = "".join(f";\n  writeln(f{i}(size))" for i in range(routine_count))
    return (f"program\nvar size : integer; table : array of integer;\n{routines}"
            f"begin\n  size := readln();\n  table := new array of integer [size]{calls}\nend.\n")


def report_growth(options, folder):
    counts = (200, 2000)
    sources = [folder / f"routines{count}.p" for count in counts]
    for source, count in zip(sources, counts):
        source.write_text(program(count))
    (folder / "input").write_text("10\n")
    print(f"\n{'Routines, ms':18}{counts[0]:8}{counts[1]:8}  growth")
    for command in COMMANDS:
        output = [] if command in ("-run", "-ipp", "-iupp") else ["-o", folder / "product"]
        small, large = best_times([[options.ppc, "-w", *command.split(), source, *output]
                                   for source in sources], 1, folder / "input")
        print(f"  {command:16}{small * 1000:8.0f}{large * 1000:8.0f}{large / small:8.1f}",
              flush=True)
    write_twins(options.ppc, sources[1], folder)
    own, peer = best_times([[options.ppc, "-w", sources[1], "-o", folder / "product"],
                            ["fpc", "-O3", "-v0", folder / "twin.pas"]], options.rounds)
    print(f"By default, {counts[1]} routines take {own / peer:.2f} times as long as with fpc")


def report_interpreters(options, folder):
    print("\nInterpreters: times slower than gcc")
    for name, size in ("kernels/matrix.p", 300), ("apart/fibonacci.p", 35):
        (folder / "input").write_text(f"{size}\n")
        source = HERE / name
        write_twins(options.ppc, source, folder)
        seconds(["gcc", *C_FLAGS, folder / "twin.c", "-o", folder / "gcc"])
        native, *own = best_times([[folder / "gcc"], [options.ppc, "-ipp", source],
                                   [options.ppc, "-iupp", source]],
                                  options.rounds, folder / "input")
        print(f"  {source.stem:12}-ipp {own[0] / native:4.0f}   -iupp {own[1] / native:4.0f}")


def report(options, folder):
    report_growth(options, folder)
    report_interpreters(options, folder)
