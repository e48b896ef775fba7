"""The time, memory and page size of `report` for a million rows of each kind."""

import random
import resource
import sys
import tempfile
from functools import partial
from pathlib import Path

from batch.records.solve_row import SOLVE_TABLE, SolveRow
from batch.records.status import Status
from batch.sokoban.generator import generate
from batch.sokoban.level import Level
from tests.benchmarks.harness import best_seconds, figure, finish, run_cli

ROWS = 1_000_000


def made_up_attempts():
    """Two solvers on collections of 1,000 small levels, with random times and counts."""
    chance = random.Random(0)
    samples = [generate(seed, 10, 10, 4) for seed in range(20)]
    boards = [(Level.from_rows(sample.rows).board, sample.solution) for sample in samples]
    for number in range(ROWS // 2):
        board, moves = chance.choice(boards)
        for solver in ("auto", "backtracking"):
            seconds = min(round(chance.lognormvariate(-4, 2), 4), 10)
            solution = moves if seconds < 10 else ""
            yield SolveRow(
                f"{number // 1000:03}.txt", number % 1000 + 1, str(number), solver,
                Status.SOLVED if solution else Status.TIMEOUT,
                len(solution) or None, sum(map(solution.count, "LURD")) or None, "", None,
                int(seconds * chance.uniform(1e5, 1e6)), seconds, 0.5, 10, 10, 4,
                f"L{number:016x}", "", board, solution,
            )  # fmt: skip


def measure(kind, path):
    page = path.with_suffix(".html")
    seconds = best_seconds(partial(run_cli, "report", path, "--output", page), repeats=1)
    return [
        figure(f"{kind}: time", seconds, "s", at_most=30),
        figure(f"{kind}: size of the page", page.stat().st_size / 1e6, "MB", at_most=3),
    ]


def main():
    with tempfile.TemporaryDirectory() as folder:
        levels = SOLVE_TABLE.write(Path(folder, "levels.csv"), made_up_attempts())
        mazes = Path(folder, "mazes.csv")
        run_cli("maze-stats", "--seeds", ROWS // 2, "--size", "9x7", "--quiet", "--output", mazes)
        met = measure("a million attempts", levels) + measure("a million mazes", mazes)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // unit
    finish(*met, figure("peak memory", peak, "MB", at_most=1000))


if __name__ == "__main__":
    main()
