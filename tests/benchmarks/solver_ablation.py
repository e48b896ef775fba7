"""The levels of the sample and XSokoban that `auto` loses without each of its strategies.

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


def solved_by(strategies, boards, work):
    solver = partial(solve_with, strategies)
    return {rows for rows in boards if run_solver(rows, solver, stopped_after(work)).solution}


if __name__ == "__main__":
    work = 1_000_000 * int(sys.argv[1] if sys.argv[1:] else 200)
    boards = {level.rows for level in read_levels([levels_path("sample"), levels_path("xsokoban")])}
    by_all = solved_by(list(STRATEGIES), boards, work)
    figure("solved with every strategy", len(by_all), f"of {len(boards)}")
    for name in STRATEGIES:
        by_rest = solved_by([other for other in STRATEGIES if other != name], boards, work)
        figure(f"without {name}", len(by_all - by_rest), f"lost, {len(by_rest - by_all)} gained")
