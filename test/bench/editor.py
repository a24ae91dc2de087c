#!/usr/bin/env python3
"""Times ppc-lsp, which must be on the PATH, on a file of 2,000 lines, and watches its memory."""

import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tools"))
from language_client import Client  # noqa: E402

ROUTINE = """function f{0} (n : integer; t : array of integer) : integer;
var i, sum : integer;
begin
  {{ The sum of the first n. }}
  for i := 0 to n - 1 do
    if t[i] > limit then
      sum := sum + t[i] * {0};
  f{0} := sum + f{1}(n - 1, t)
end;

"""
TEXT = (
    "program\nvar limit : integer;\n"
    + "".join(ROUTINE.format(i, (i + 1) % 200) for i in range(200))
    + "begin limit := 1; writeln(f0(1, new array of integer [1])) end.\n"
)
BROKEN = TEXT.replace("* 100;", "* ")


def kilobytes(client):
    return Path(f"/proc/{client.process.pid}/status").read_text().split("RssAnon:")[1].split()[0]


def edit_and_ask(client, text, feature):
    start = time.perf_counter()
    client.change(text)
    if feature:
        client.ask(feature, "> |limit", newName="bound")
    return 1000 * (time.perf_counter() - start)


with Client() as editor:
    editor.open(TEXT)
    for name in None, "hover", "references", "completion", "documentSymbol", "rename", "formatting":
        times = [
            statistics.median(edit_and_ask(editor, text, name) for _ in range(20))
            for text in (TEXT, BROKEN)
        ]
        print(
            f"edit, then {name or 'nothing'}: {times[0]:.1f} ms; with an error, {times[1]:.1f} ms"
        )
    for count in 100, 10000:
        for number in range(count):
            edit_and_ask(editor, (TEXT, BROKEN)[number % 2], "hover")
        print(f"after {count} more edits: {kilobytes(editor)} kB")
