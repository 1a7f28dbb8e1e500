"""`python -m benchmarks [section ...]` prints the tables of docs/performance.md."""

import argparse
import os
import platform
from importlib import import_module

SECTIONS = (
    "peers",
    "functions",
    "synthesis",
    "machines",
    "schemes",
    "crowds",
    "networks",
    "controls",
    "edits",
    "costly",
    "startup",
    "classroom",
    "soak",
)

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; default: all but soak")
chosen = parser.parse_args().sections or SECTIONS[:-1]
if unknown := set(chosen) - set(SECTIONS):
    parser.error(f"There is no section {min(unknown)}.")

# One core for everyone, set before NumPy loads.
os.environ.update(OPENBLAS_NUM_THREADS="1", NUMBA_NUM_THREADS="1", MPLBACKEND="agg")
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for section in chosen:
    import_module(f"benchmarks.{section}").report()
