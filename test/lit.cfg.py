"""Configures the suite. lit defines `config`."""

import os
import re
import shlex
import shutil
import sys
from pathlib import Path
from subprocess import check_output

import lit.formats

config = globals()["config"]
tests = Path(__file__).parent

config.name = "ppc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".p", ".test", ".upp"]
config.excludes = ["Inputs", "ordinary", "unseen", "kernels", "traffic", "apart"]
config.test_source_root = str(tests)
config.test_exec_root = os.path.join(config.build_folder, "test")

config.environment.update(
    PATH=os.pathsep.join([f"{config.build_folder}/bin", config.llvm_folder, os.environ["PATH"]]),
    LC_ALL="C.UTF-8", PYTHONDONTWRITEBYTECODE="1", PPC_VERIFY="1",
    # Or a sanitizer's status 1 would pass for ppc's own.
    ASAN_OPTIONS="abort_on_error=1", UBSAN_OPTIONS="abort_on_error=1")
# Most folders run x86 code natively, so on Arm the suite is the part that does not.
if config.processor != "x86_64":
    config.excludes += [folder.name for folder in tests.iterdir()
                        if folder.name not in ("check", "syntax", "upp", "host")]
if config.emulator:
    launcher = Path(config.test_exec_root, "emulated", "ppc")
    launcher.parent.mkdir(exist_ok=True)
    launcher.write_text(f'#!/bin/sh\nexec {config.emulator} {config.build_folder}/bin/ppc "$@"\n')
    launcher.chmod(0o755)
    config.environment["PATH"] = f"{launcher.parent}:{config.environment['PATH']}"
    config.available_features.add("emulated")
config.substitutions.append(("%host", config.emulator))
config.available_features.add(f"llvm-{config.llvm_major}")
if config.is_sanitized:
    config.available_features.add("sanitized")
if shutil.which("fpc"):
    config.available_features.add("fpc")
if shutil.which("nvim") and not re.match(rb"NVIM v0\.(\d|10)\.", check_output(["nvim", "-v"])):
    config.available_features.add("nvim")
if Path("/usr/sbin/nginx").exists():
    config.available_features.add("nginx")
if os.environ.get("PPC_MARS"):
    config.environment["PPC_MARS"] = os.path.abspath(os.environ["PPC_MARS"])
    config.available_features.add("mars")


def tool(path):
    return shlex.join([sys.executable, str(tests / path)])


# Excerpts of the source are dropped, since they would quote the CHECK lines.
ONLY_THESE = ("2>&1 | grep -v '^ *[0-9]* | ' | FileCheck %s --implicit-check-not=error: "
              "--implicit-check-not=warning: --implicit-check-not=note:")
config.substitutions += [
    ("%only-these", ONLY_THESE),
    ("%everywhere", tool("tools/everywhere.py")),
    ("%transcript", tool("tools/transcript.py")),
    ("%browse", tool("tools/browse.py")),
    ("%terminal", tool("tools/terminal.py")),
    ("%peak", tool("tools/peak.py")),
    ("%disturb", tool("tools/disturb.py")),
    ("%mars", "java -Djava.awt.headless=true -cp $PPC_MARS Mars nc me"),
    ("%large", tool("tools/large.py")),
    ("%random", tool("random/compare.py") + " --ppc ppc"),
    ("%bench", tool("bench/run.py") + " --ppc ppc --clang clang"),
    ("%script", shlex.join(["env", f"PYTHONPATH={tests / 'tools'}", sys.executable])),
    ("%python", shlex.quote(sys.executable)),
    ("%examples", shlex.quote(str(tests.parent / "docs/examples"))),
    ("%root", shlex.quote(str(tests.parent))),
    ("%build", shlex.quote(config.build_folder)),
    ("%cmake", shlex.quote(config.cmake)),
    ("%gdb", "gdb -nx -batch -iex 'set debuginfod enabled off'"),
    ("%in-new-folder", "rm -rf %t && mkdir %t && cd %t"),
]
