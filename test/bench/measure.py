"""Timing, for the benchmarks."""

import os
import statistics
import subprocess
import sys
import time


def seconds(command, source=os.devnull, target=os.devnull):
    with open(source, "rb") as stdin, open(target, "wb") as stdout:
        start = time.perf_counter()
        status = subprocess.run(command, stdin=stdin, stdout=stdout).returncode
        elapsed = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed with status {status}: {' '.join(map(str, command))}")
    return elapsed


def best_times(commands, rounds, source=os.devnull):
    """The commands take turns, so that a busy moment slows them all alike."""
    times = [[seconds(command, source) for command in commands] for _ in range(rounds)]
    return [min(column) for column in zip(*times)]


def mean(ratios):
    return statistics.geometric_mean(ratios)
