"""Shorten a level's solutions within limits, and check the answer."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from functools import partial

from batch.sokoban.rules import count_pushes
from batch.sokoban.solver.shortening.objective import MOVES, PUSHES
from batch.sokoban.solver.solvers.optimizer import optimizer
from batch.sokoban.solving import DEFAULT_LIMITS, Limits, Outcome, budget_for, run_solver


class Count(StrEnum):
    """What is made fewest. The other count breaks ties."""

    PUSHES = "pushes"
    MOVES = "moves"

    def length(self, lurd: str) -> tuple[int, int]:
        pushes, moves = count_pushes(lurd), len(lurd)
        return (pushes, moves) if self is Count.PUSHES else (moves, pushes)

    def best_first(self, solutions: Iterable[str]) -> list[str]:
        return sorted(dict.fromkeys(solutions), key=self.length)


def optimize(
    rows: Sequence[str],
    solutions: Iterable[str],
    count: Count = Count.PUSHES,
    limits: Limits = DEFAULT_LIMITS,
    on_progress: Callable[[int], None] | None = None,
) -> Outcome:
    """`solutions` are LURD that solve the level, with pushes in upper case. There may be none."""
    objective = PUSHES if count is Count.PUSHES else MOVES
    solver = partial(optimizer, objective, count.best_first(solutions))
    return run_solver(rows, solver, budget_for(limits, on_progress))
