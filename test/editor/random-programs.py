# RUN: %script %s %root
# On every example and on random programs: formatting changes no token and is idempotent, a rename
# changes no instruction, and every feature answers at any point while the program is typed.
import json
import random
import re
import subprocess
import sys
from pathlib import Path

from language_client import Client

root = Path(sys.argv[1])
sys.path.insert(0, str(root / "test/random"))
from generate import generate  # noqa: E402

SPACES = [" ", " ", " ", "\n", "\n\n", "\t", " { a\n{ b } } ", "(* c *)", " // d\n", "\n{ e }\n"]
FEATURES = [
    "hover",
    "definition",
    "references",
    "documentSymbol",
    "completion",
    "codeAction",
    "formatting",
]


def ppc(text, *options):
    return subprocess.run(
        ["ppc", "-w", *options, "-"], input=text, capture_output=True, text=True
    ).stdout


def tokens(text):
    lines = text.split("\n")
    return [
        "\n".join(
            lines[span["line"] - 1:span["end_line"] - 1]
            + [lines[span["end_line"] - 1][: span["end_column"] - 1]]
        )[span["column"] - 1:]
        for span in (
            token["range"] for token in json.loads(ppc(text, "-emit-json", "-O0"))["tokens"]
        )
    ]


def check_format(text):
    once = ppc(text, "-format")
    assert once and tokens(once) == tokens(text) and ppc(once, "-format") == once, text
    assert len(re.findall(r"\S\s*\n\s*\n\s*\S", once)) >= len(
        re.findall(r"\w\s*\n\s*\n\s*\w", text)
    )


def check_rename(text):
    """UPP numbers its globals, and otherwise differs only in the name."""
    client.open(text)
    place = choice.choice(
        [found.start() for found in re.finditer(r"\b[a-z]\w*(?= :=|\()", text)] or [0]
    )
    edits = client.ask("rename", place, newName="fresh")
    if isinstance(edits, str):
        return 0
    old = client.quote(client.ask("prepareRename", place))
    assert (
        ppc(client.edited(edits), "-dupp").replace("fresh", old).split()
        == ppc(text, "-dupp").split()
    ), text
    return 1


choice = random.Random(1)
programs = [
    path.read_text()
    for path in sorted(root.glob("docs/examples/**/*.p"))
    if "refused" not in path.name
]
programs += [generate(seed)[0] for seed in range(8)]
with Client() as client:
    for program in programs:
        check_format(program)
        check_format(
            "".join(
                token + ("\n" if token.startswith("//") else choice.choice(SPACES))
                for token in tokens(program)
            )
        )
        for cut in choice.sample(range(len(program)), 8):
            client.open(program[:cut] + program[cut + choice.choice([5, 50, len(program)]):])
            for feature in FEATURES:
                assert not isinstance(client.ask(feature, cut), str)
    assert sum(check_rename(program) for program in programs * 2) > 40
