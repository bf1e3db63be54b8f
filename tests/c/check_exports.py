#!/usr/bin/env python3
"""Fails unless an ELF shared library exports the functions of the C headers, and nothing else."""

import argparse
import subprocess
import sys
from pathlib import Path

from c_api import read_c_api


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library")
    parser.add_argument("--nm", default="nm")
    options = parser.parse_args()
    command = [options.nm, "--dynamic", "--defined-only", options.library]
    lines = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    exported = {line.split()[-1] for line in lines}
    declared = set(read_c_api(Path(__file__).resolve().parents[2] / "include").functions)
    for name in sorted(exported ^ declared):
        print(name, "is not in the headers" if name in exported else "is not exported", file=sys.stderr)
    return 0 if exported == declared else 1


if __name__ == "__main__":
    sys.exit(main())
