"""Gathers what the searches find out about one level, and makes its row of that."""

from collections.abc import Callable, Sequence
from typing import Any

from batch.records.level_row import LevelRow
from batch.records.status import Status
from batch.sokoban.measures import count_box_changes, count_box_lines
from batch.sokoban.rules import count_pushes
from batch.sokoban.solving import Limits, Outcome, solve

_LENGTHS: dict[str, Callable[[str], int]] = {"pushes": count_pushes, "moves": len}


class Findings:
    """Lower bounds and solutions, by the measures `pushes` and `moves`."""

    def __init__(self, rows: Sequence[str]) -> None:
        self._rows = rows
        self._at_least = dict.fromkeys(_LENGTHS, 0)
        self._solutions: list[str] = []
        self._failure = Outcome(Status.ERROR)  # the last, or else the one that settles it
        self._states: dict[str, Any] = {}

    def add_solution(self, lurd: str, optimal: str) -> None:
        """`optimal` is the measure in which it is a shortest, if any."""
        self._solutions.append(lurd)
        if optimal:
            self._raise_bound(optimal, _LENGTHS[optimal](lurd))

    def count_states(self, limits: Limits) -> None:
        for solver in ("auto", "backtracking"):
            outcome = self._search(solver, limits)
            self._states[f"{solver}_status"] = outcome.status
            self._states[f"{solver}_states"] = outcome.visited_states

    def prove(self, measure: str, limits: Limits) -> None:
        if self._proved(measure) is None and self._failure.status is not Status.UNSOLVABLE:
            self._raise_bound(measure, self._search(f"optimal-{measure}", limits).lower_bound or 0)

    def fill(self, row: LevelRow, lurd: str | None = None) -> LevelRow:
        """The row with all this, and `lurd` as its solution; by default, that of fewest pushes."""
        columns = dict(self._states)
        if self._failure.status is not Status.UNSOLVABLE:
            for measure in _LENGTHS:
                columns[measure] = self._proved(measure)
                columns[f"{measure}_at_least"] = self._at_least[measure]
                columns[f"{measure}_at_most"] = self._at_most(measure)
        if not self._solutions:
            return row._replace(status=self._failure.status, detail=self._failure.detail, **columns)
        lurd = lurd or min(self._solutions, key=lambda each: (count_pushes(each), len(each)))
        optimal = [name for name, length in _LENGTHS.items() if length(lurd) == columns[name]]
        return row._replace(
            status=Status.SOLVED,
            optimal="both" if len(optimal) > 1 else "".join(optimal),
            box_changes=count_box_changes(lurd),
            box_lines=count_box_lines(lurd),
            solution=lurd,
            **columns,
        )

    def _search(self, solver: str, limits: Limits) -> Outcome:
        outcome = solve(self._rows, solver, limits)
        if outcome.solution is not None:
            self.add_solution(outcome.solution, outcome.optimal)
        elif self._failure.status is not Status.UNSOLVABLE:
            self._failure = outcome
        return outcome

    def _raise_bound(self, measure: str, bound: int) -> None:
        for name in (measure, "moves"):  # every push is a move
            self._at_least[name] = max(self._at_least[name], bound)

    def _at_most(self, measure: str) -> int | None:
        return min(map(_LENGTHS[measure], self._solutions), default=None)

    def _proved(self, measure: str) -> int | None:
        return bound if (bound := self._at_least[measure]) == self._at_most(measure) else None
