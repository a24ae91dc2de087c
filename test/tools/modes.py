"""The ways to run a Pseudo-Pascal program. All of them must behave alike."""

import os
import re
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field

TIMEOUT_SECONDS = 120
MARS = os.environ.get("PPC_MARS")


@dataclass(frozen=True)
class Outcome:
    output: bytes
    errors: bytes
    status: int
    excerpt: bytes = field(default=b"", compare=False)  # a run-time error's line, underlined


def execute(command, text=b""):
    # Unlike subprocess's own limit, timeout also stops what the command has started.
    done = subprocess.run(["timeout", str(TIMEOUT_SECONDS), *command], input=text,
                          capture_output=True)
    # What follows a run-time error's first line depends on the mode.
    errors = re.sub(rb"(runtime error: .*\n)(  .*\n| ?[0-9]+ \| .*\n)*", rb"\1", done.stderr)
    excerpt = re.search(rb"^ *[0-9]+ \| .*\n +\| .*\n", done.stderr, re.M)
    return Outcome(done.stdout, errors, done.returncode, excerpt[0] if excerpt else b"")


def agrees(mode, outcome, expected):
    """The simulators and the Java machine do not carry the source's text."""
    has_no_excerpt = mode.split()[0] in ("spim", "mars", "java")
    return outcome == expected and (has_no_excerpt or outcome.excerpt == expected.excerpt)


def take_error_from_console(outcome, source):
    """A simulator has one console for both. MARS also ends its standard error with a line feed."""
    errors = outcome.errors.removesuffix(b"\n")
    if outcome.status != 2:
        return Outcome(outcome.output, errors, outcome.status)
    error = re.search(b"(%b:[0-9]+: )?runtime error: .*\n(?=(  .*\n)*\\Z)"
                      % re.escape(os.fsencode(source)), outcome.output)
    return Outcome(outcome.output[:error.start()], error[0] + errors, 2) if error else outcome


def mars_command():
    """PPC_MARS names MARS's jar, or a folder that holds its classes."""
    quiet = "-Djava.util.logging.config.file=/dev/null"  # or its first run logs a new folder
    return ["java", "-Djava.awt.headless=true", quiet, "-cp", MARS, "Mars", "nc", "me"]


def steps(ppc, mode, source, folder):
    """Returns the commands that build the program, then the one that runs it."""
    way, *flags = mode.split()
    start = [ppc, "-w", *flags, source]
    program = f"{folder}/program"
    assembly = [*start, "-target", "mips", "-o", f"{program}.s"]
    if way in ("ipp", "iupp", "run"):
        return [[*start, f"-{way}"]]
    if way == "spim":
        return [[*start, "-target", "mips", "-run"]]
    if way == "mars":
        return [assembly, [*mars_command(), f"{program}.s"]]
    if way == "java":
        java = f"{folder}/ProgTrad.java"
        return [[*start, "-emit-java", "-o", java], ["javac", "-J-XX:TieredStopAtLevel=1", java],
                ["java", "-cp", folder, "ProgTrad"]]
    if way.endswith("+libc"):
        target = way.removesuffix("+libc")
        return [[*start, "-target", target, "-S", "-o", f"{program}.s"],
                ["cc", "-m32" if target == "x86" else "-m64", f"{program}.s", "-o", program],
                [program]]
    emulator = [f"qemu-{way.removesuffix('-linux')}"] if way.endswith(("-linux", "aarch64")) else []
    return [[*start, "-target", way, "-o", program], [*emulator, program]]


@contextmanager
def built(ppc, mode, source):
    """Gives a function from the program's input to its Outcome.

    A mode is a target or another way to run, then any options: "x86 -O0", "iupp -fno-fold".
    """
    with tempfile.TemporaryDirectory() as folder:
        *builds, start = steps(ppc, mode, str(source), folder)
        failure = next((outcome for outcome in map(execute, builds) if outcome.status), None)
        if mode.startswith("mars") and not failure:
            yield lambda text: take_error_from_console(execute(start, text), source)
        else:
            yield lambda text: failure or execute(start, text)


def run(ppc, mode, source, text):
    with built(ppc, mode, source) as program:
        return program(text)
