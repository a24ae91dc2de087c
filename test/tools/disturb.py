#!/usr/bin/env python3
"""Runs a command in a hostile setting, and prints its output: disturb.py HOW COMMAND...

INT, TERM     Sends that signal once the command has had much processor time, then waits until
              nothing holds its output open.
nonblocking   Gives it pipes that do not block, and reads only once the output pipe is full.
"""

import fcntl
import os
import signal
import subprocess
import sys
import termios
import time
from pathlib import Path
from threading import Thread

BUSY_TICKS = 50


def ticks(pid):
    """The processor time of the busiest of a process and its children."""
    children = "".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children"))
    own = int(Path(f"/proc/{pid}/stat").read_text().rsplit(")")[-1].split()[11])
    return max([own, *map(ticks, children.split())])


def interrupt(name, command):
    child = subprocess.Popen(command, stdout=subprocess.PIPE,
                             preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while ticks(child.pid) < BUSY_TICKS:
        time.sleep(0.05)
    child.send_signal(signal.Signals[f"SIG{name}"])
    sys.stdout.buffer.write(child.stdout.read())
    return child.wait() == 0


def feed(descriptor):
    with open(descriptor, "wb") as pipe:
        pipe.write(sys.stdin.buffer.read())


def is_full(descriptor):
    waiting = fcntl.ioctl(descriptor, termios.FIONREAD, bytes(4))
    return int.from_bytes(waiting, sys.byteorder) > fcntl.fcntl(descriptor, fcntl.F_GETPIPE_SZ) / 2


def without_blocking(command):
    (source, writer), (reader, sink) = os.pipe(), os.pipe()
    os.set_blocking(source, False)
    os.set_blocking(sink, False)
    child = subprocess.Popen(command, stdin=source, stdout=sink)
    os.close(sink)
    Thread(target=feed, args=[writer], daemon=True).start()
    while not is_full(reader) and child.poll() is None:
        time.sleep(0.05)
    with open(reader, "rb") as pipe:
        sys.stdout.buffer.write(pipe.read())
    return child.wait()


if __name__ == "__main__":
    how, *rest = sys.argv[1:]
    sys.exit(without_blocking(rest) if how == "nonblocking" else interrupt(how, rest))
