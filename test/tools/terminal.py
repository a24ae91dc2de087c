#!/usr/bin/env python3
"""Runs a command on a terminal, and prints what it shows: terminal.py [PROMPT=ANSWER] COMMAND...

The answer is typed only once the prompt has appeared. Escape is printed as `<escape>`.
"""

import os
import pty
import signal
import sys
from contextlib import suppress

PATIENCE_SECONDS = 60


def main():
    has_dialogue = "=" in sys.argv[1]
    prompt, _, answer = sys.argv[1].encode().partition(b"=") if has_dialogue else (b"",) * 3
    command = sys.argv[1 + has_dialogue:]
    child, terminal = pty.fork()
    if child == 0:
        os.execvp(command[0], command)
    signal.alarm(PATIENCE_SECONDS)
    shown = b""
    with suppress(OSError):  # which is how a terminal says that it was closed
        while block := os.read(terminal, 4096):
            shown += block
            if answer and prompt in shown:
                os.write(terminal, answer + b"\n")
                answer = b""
    sys.stdout.buffer.write(shown.replace(b"\r", b"").replace(b"\033", b"<escape>"))
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


if __name__ == "__main__":
    sys.exit(main())
