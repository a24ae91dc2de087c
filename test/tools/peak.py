#!/usr/bin/env python3
"""Runs a command, and fails if it held more memory than it may: peak.py MEGABYTES COMMAND..."""

import resource
import subprocess
import sys

subprocess.run(sys.argv[2:], check=True)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10
if peak > int(sys.argv[1]):
    sys.exit(f"the peak was {peak} MB")
