"""The whole command's time and memory for the largest maze as a PNG."""

import resource
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.harness import best_seconds, figure, finish, run_cli


def is_quick(mode, picture):
    arguments = "maze", "--size=2000x2000", f"--mode={mode}", "--picture", picture, "--quiet"
    return figure(f"2000x2000, {mode}", best_seconds(partial(run_cli, *arguments)), "s", at_most=3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        met = [is_quick(mode, Path(folder, "maze.png")) for mode in ("braided", "perfect")]
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // unit
    finish(*met, figure("peak memory", peak, "MB", at_most=200))
