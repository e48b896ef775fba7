"""Proves facts about the positions of one level, with searches that share one time limit."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from batch.records.status import Status
from batch.sokoban.rules import Position, count_pushes
from batch.sokoban.solving import Limits, Outcome, solve


class Prover:
    """Every answer is proved, or else None. A search gets its `share` of the time that is left."""

    def __init__(self, limits: Limits, on_progress: Callable[[int], None] | None = None) -> None:
        self.stopped_by: Status | None = None  # what last kept a search from its answer
        self._limits = limits
        self._on_progress = on_progress
        self._deadline = perf_counter() + limits.seconds
        self._proved: dict[tuple[str, Position], Outcome] = {}

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._deadline - perf_counter())

    def is_solvable(self, position: Position, share: float = 1) -> bool | None:
        status = self._search("auto", position, share).status
        return {Status.SOLVED: True, Status.UNSOLVABLE: False}.get(status)

    def fewest_moves(self, position: Position, share: float = 1) -> int | None:
        solution = self._search("optimal-moves", position, share).solution
        return None if solution is None else len(solution)

    def fewest_pushes(self, position: Position, share: float = 1) -> int | None:
        solution = self._search("optimal-pushes", position, share).solution
        return None if solution is None else count_pushes(solution)

    def _search(self, solver: str, position: Position, share: float) -> Outcome:
        if position.is_solved:
            return Outcome(Status.SOLVED, solution="")
        if known := self._proved.get((solver, position)):
            return known
        outcome = Outcome(Status.TIMEOUT)
        if seconds := share * self.seconds_left:
            limits = replace(self._limits, seconds=seconds)
            outcome = solve(position.to_rows(), solver, limits, self._on_progress)
        if outcome.status in (Status.SOLVED, Status.UNSOLVABLE):
            self._proved[solver, position] = outcome
        else:
            self.stopped_by = outcome.status
        return outcome
