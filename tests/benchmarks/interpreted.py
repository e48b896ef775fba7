"""The same work in this checkout and in a copy of it without binaries."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.harness import ROOT, figure

SET_UP = "from batch import api; level = api.read_levels([{levels!r}])[-1]"
WORK = {
    "auto": "api.solve(level, 'auto', max_states=5000, timeout=600)",
    "backtracking": "api.solve(level, 'backtracking', max_states=300_000, timeout=600)",
    "one 200x200 maze": "api.generate_maze(width=200, height=200)",
}


def seconds(folder, work):
    set_up = SET_UP.format(levels=str(ROOT / "levels"))
    code = f"import timeit; print(min(timeit.repeat({work!r}, {set_up!r}, number=1, repeat=2)))"
    return float(subprocess.check_output([sys.executable, "-W", "ignore", "-c", code], cwd=folder))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as copy:
        binaries = shutil.ignore_patterns("*.so", "*.pyd", "*.stamp")
        shutil.copytree(ROOT / "batch", Path(copy, "batch"), ignore=binaries)
        for label, work in WORK.items():
            figure(label, seconds(copy, work) / seconds(ROOT, work), "times slower")
