"""The parent's memory and the whole command's time, from a small run to a huge one.

`--full` takes a million levels instead of 50,000, and resumes their report as well.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from itertools import islice, product
from pathlib import Path

import psutil

from tests.benchmarks.harness import ROOT, figure, finish

SMALL = 10_000
MILLION = 1_000_000
QUICK_LEVELS = 50_000
ALLOWED_GROWTH_MB = 10  # the scratch database's cache filling up, and noise
SECONDS_FOR_A_MILLION_SEEDS = 90


def different_levels():
    """Two million one-push levels, told apart by which of 21 squares are walls."""
    for squares in map("".join, product("# ", repeat=21)):
        rows = [squares[:8], f"@$.{squares[8:13]}", squares[13:]]
        yield "\n".join(["#" * 10, *(f"#{row}#" for row in rows), "#" * 10, "\n"])


def solve_all(size, folder):
    with (folder / "levels.xsb").open("w") as file:
        file.writelines(islice(different_levels(), size))
    return ["solve-all", folder / "levels.xsb", "--solver=backtracking"]


def maze_stats(size, _):
    return ["maze-stats", f"--seeds={size}"]


def measure(arguments):
    """The command's wall time, and its own peak resident size in MB, sampled 20 times a second."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen([sys.executable, ROOT / "cli.py", *arguments]) as command:
        while command.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, command.memory_info().rss)
            time.sleep(0.05)
    if command.returncode:
        raise subprocess.CalledProcessError(command.returncode, arguments)
    return time.perf_counter() - started, peak / 2**20


def stays_flat(name, large, folder, *, resume, most_seconds=None, resume_share=None):
    def run(size, *more):
        options = ["--workers=2", "--quiet", f"--output={folder / name}.csv", *more]
        return measure([*COMMANDS[name](size, folder), *options])

    _, small_mb = run(SMALL)
    figure(f"{name} {SMALL:,}: the parent's peak", small_mb, "MB")
    most_mb, met = round(small_mb + ALLOWED_GROWTH_MB), []
    for more in [[], ["--resume"]] if resume else [[]]:
        label = " ".join([name, f"{large:,}", *more])
        seconds, large_mb = run(large, *more)
        met.append(figure(f"{label}: the parent's peak", large_mb, "MB", at_most=most_mb))
        met.append(figure(f"{label}: the whole command", seconds, "s", at_most=most_seconds))
        most_seconds = resume_share and round(resume_share * seconds, 1)
    return all(met)


COMMANDS = {"solve-all": solve_all, "maze-stats": maze_stats}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--full", action="store_true")
    full = parser.parse_args().full
    with tempfile.TemporaryDirectory() as scratch:
        check = partial(stays_flat, folder=Path(scratch))
        finish(
            check("solve-all", MILLION if full else QUICK_LEVELS, resume=full),
            check(
                "maze-stats",
                MILLION,
                resume=True,
                most_seconds=SECONDS_FOR_A_MILLION_SEEDS,
                resume_share=1 / 4,
            ),
        )
