#!/usr/bin/env python3
"""Compares the recorded runs of random programs with -ipp's: recorded.py COUNT."""

import base64
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "random"))
from generate import generate  # noqa: E402


def runs(source, given, target):
    page = subprocess.run(["ppc", "-w", "-emit-html", "-target", target, "-input", given, source],
                          stdout=subprocess.PIPE, text=True, check=True).stdout
    return json.loads(re.search('id="data">(.*?)</script>', page)[1])[:-3]


def main():
    whole_count = fault_count = 0
    for seed in range(int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as folder:
            source, given = Path(folder, "random.p"), Path(folder, "input")
            for path, text in zip((source, given), generate(seed)):
                path.write_bytes(text.encode())
            real = subprocess.run(["ppc", "-w", "-ipp", source], input=given.read_bytes(),
                                  capture_output=True)
            error = b"".join(real.stderr.splitlines(keepends=True)[:1])
            for build in runs(source, given, ["x86", "x86-64", "aarch64"][seed % 3]):
                output, is_whole = base64.b64decode(build["run"]["output"]), \
                    build["run"]["steps"][-1]["i"] < 0
                whole_count += is_whole
                if not ((output, build["run"]["error"].encode()) == (real.stdout, error)
                        if is_whole else real.stdout.startswith(output)):
                    print(f"seed {seed} differs on {build['target']} at -O{build['level']}")
                    fault_count += 1
    print(f"{whole_count} runs were whole; {fault_count} differed")
    return fault_count > 0 or whole_count == 0


if __name__ == "__main__":
    sys.exit(main())
