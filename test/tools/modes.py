"""The ways to run a Pseudo-Pascal program. All of them must behave alike."""

import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

TIMEOUT_SECONDS = 30
MARS = os.environ.get("PPC_MARS")


@dataclass(frozen=True)
class Outcome:
    output: bytes
    errors: bytes
    status: int


def execute(command, text=b""):
    # Unlike subprocess's own limit, timeout also stops what the command has started.
    done = subprocess.run(["timeout", str(TIMEOUT_SECONDS), *command], input=text,
                          capture_output=True)
    return Outcome(done.stdout, done.stderr, done.returncode)


def mars_command():
    """PPC_MARS names MARS's jar, or a folder that holds its classes."""
    return ["java", "-Djava.awt.headless=true", "-cp", MARS, "Mars", "nc", "me"]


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
        return [[*start, "-emit-java", "-o", java], ["java", "-XX:TieredStopAtLevel=1", java]]
    if way.endswith("+libc"):
        target = way.removesuffix("+libc")
        return [[*start, "-target", target, "-S", "-o", f"{program}.s"],
                ["cc", "-m32" if target == "x86" else "-m64", f"{program}.s", "-o", program],
                [program]]
    emulator = [f"qemu-{way.removesuffix('-linux')}"] if way.endswith("-linux") else []
    return [[*start, "-target", way, "-o", program], [*emulator, program]]


def run(ppc, mode, source, text):
    """A mode is a target or another way to run, then any options: "x86 -O0", "iupp -fno-fold"."""
    with tempfile.TemporaryDirectory() as folder:
        *builds, start = steps(ppc, mode, str(Path(source)), folder)
        for build in builds:
            outcome = execute(build)
            if outcome.status != 0:
                return outcome
        outcome = execute(start, text)
    if mode.startswith("mars"):  # it ends its own standard error with a line feed
        return Outcome(outcome.output, outcome.errors.removesuffix(b"\n"), outcome.status)
    return outcome
