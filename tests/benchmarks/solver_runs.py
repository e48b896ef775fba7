"""What the solvers' benchmarks share: runs on the outside level sets, and the reference tables."""

import subprocess
import sys
import time
from functools import cache

import pandas as pd

from tests.benchmarks.harness import ROOT, SHARED, run_cli

LEVELS = {
    "sample": "sample.xsb",
    "wide": "wide.xsb",
    "hard": "hard.xsb",
    "xsokoban": "suite/XSokoban.xsb",
    "microban": "niveles.txt",
    "boxoban": "boxoban/hard_000.txt",
}


def levels_path(name):
    if not SHARED.is_dir():
        sys.exit("This benchmark needs the level sets and reference answers in ../shared.")
    return SHARED / "levels" / LEVELS[name]


@cache
def reference(name):
    return pd.read_csv(SHARED / "reference" / f"{name}.csv", index_col="level")


def solved(table):
    return table[table.status == "solved"]


def solve_all(name, solver="auto", timeout=10, workers=1, more_options=()):
    """The report of one run, which the outside referee has accepted, and the command's seconds."""
    levels, report = levels_path(name), ROOT / "results" / f"bench_{name}_{solver}.csv"
    options = ["--solver", solver, "--timeout", timeout, "--workers", workers, *more_options]
    start = time.perf_counter()
    run_cli("solve-all", levels, *options, "--output", report, "--quiet")
    seconds = time.perf_counter() - start
    return refereed(name, report), seconds


def refereed(name, report):
    referee = [sys.executable, SHARED / "tools" / "replay.py", levels_path(name), report]
    subprocess.run(referee, check=True, stdout=subprocess.DEVNULL)
    return pd.read_csv(report, index_col="level")
