"""What each of `auto`'s strategies contributes.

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
from tests.sokoban.solver.model import solver_context, stopped_after


def boards_of(*sets):
    return [level.rows for level in read_levels([levels_path(name) for name in sets])]


def solved_by(strategies, boards, work):
    solver = partial(solve_with, strategies)
    return {rows for rows in boards if run_solver(rows, solver, stopped_after(work)).solution}


def each_alone(names, boards, work):
    solved = {name: solved_by([name], boards, work) for name in names}
    for name, levels in solved.items():
        only = levels.difference(*(solved[other] for other in names if other != name))
        figure(name, len(levels), f"of {len(boards)}, {len(only)} of them by no other")


def with_and_without(name, boards, work):
    suited = {rows for rows in boards if STRATEGIES[name].suits(solver_context(rows))}
    others = [other for other in STRATEGIES if other != name]
    figure(f"without {name}", len(solved_by(others, suited, work)), f"of {len(suited)} it suits")
    figure("  with it", len(solved_by(list(STRATEGIES), suited, work)))


if __name__ == "__main__":
    work = 1_000_000 * int(sys.argv[1] if sys.argv[1:] else 200)
    general = [name for name in STRATEGIES if name != "factoring"]
    each_alone(general, boards_of("hard")[3::5], work)
    with_and_without("supplied packing", boards_of("hard"), work)
    with_and_without("factoring", boards_of("wide", "hard"), work)
