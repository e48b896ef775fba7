"""What each of `auto`'s strategies solves on its own, on every fifth level of the hard set.

Every run gets the same work (the option, in millions of units), so the counts repeat exactly.
"""

import sys
from functools import partial

from batch.sokoban.formats.reading import read_levels
from batch.sokoban.solver.solvers.auto import solve_with
from batch.sokoban.solver.strategies.registry import STRATEGIES
from batch.sokoban.solving import run_solver
from tests.benchmarks.harness import figure
from tests.benchmarks.solver_runs import levels_path
from tests.sokoban.solver.model import stopped_after


def solved_by(strategy, boards, work):
    solver = partial(solve_with, [strategy])
    return {rows for rows in boards if run_solver(rows, solver, stopped_after(work)).solution}


if __name__ == "__main__":
    work = 1_000_000 * int(sys.argv[1] if sys.argv[1:] else 60)
    boards = [level.rows for level in read_levels([levels_path("hard")])][3::5]
    solved = {name: solved_by(name, boards, work) for name in STRATEGIES}
    for name, levels in solved.items():
        only = levels.difference(*(solved[other] for other in solved if other != name))
        figure(name, len(levels), f"of {len(boards)}, {len(only)} of them by no other")
