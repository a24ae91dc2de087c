#!/usr/bin/env python3
"""Checks a page of the manual: transcript.py PAGE.md.

Each `$ command` of a `console` block runs in a copy of docs/examples, and must print the lines
that follow it. A line of `...` stands for any number of lines. Tabs and runs of spaces are alike.
A command must succeed, unless the page goes on with `$ echo $?` and its status.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).parent.parent.parent / "docs" / "examples"


def commands(page):
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        for entry in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, *lines = entry.splitlines()
            yield command, lines


def squeeze(lines):
    return [" ".join(line.split()) + "\n" for line in lines]


def matches(expected, printed):
    pattern = "".join(r"(?:.*\n)*?" if line == "...\n" else re.escape(line)
                      for line in squeeze(expected))
    return re.fullmatch(pattern, "".join(squeeze(printed.splitlines())))


def main():
    entries = list(commands(Path(sys.argv[1])))
    has_failed = not entries
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
        status = 0
        for (command, expected), (following, _) in zip(entries, [*entries[1:], ("", [])]):
            done = subprocess.run(["bash", "-c", f"(exit {status}); {command}"], cwd=folder,
                                  text=True, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                                  stderr=subprocess.STDOUT)
            status = done.returncode
            if not matches(expected, done.stdout) or (status != 0 and following != "echo $?"):
                print(f"The page does not show this, with status {status}:")
                print(f"$ {command}\n{done.stdout}")
                has_failed = True
    return has_failed


if __name__ == "__main__":
    sys.exit(main())
