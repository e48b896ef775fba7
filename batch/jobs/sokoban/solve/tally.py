"""The running totals of a solve-all run, in memory that does not grow with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from batch.records.solve_row import SolveRow
from batch.records.status import Status

FAULTS = (Status.INVALID, Status.ERROR, Status.WRONG)
COLLECTIONS_KEPT_APART = 24
FAULTS_KEPT = 5
OTHER_COLLECTIONS = "(the others)"


@dataclass
class Totals:
    statuses: Counter[Status] = field(default_factory=Counter)
    seconds: float = 0.0

    def add(self, row: SolveRow) -> None:
        self.statuses[row.status] += 1
        self.seconds += row.seconds


class Tally:
    def __init__(self, solvers: Sequence[str]) -> None:
        self.by_collection: dict[str, dict[str, Totals]] = {}
        self.by_solver = {solver: Totals() for solver in solvers}
        self.first_faults: list[SolveRow] = []

    def expect(self, collection: str) -> dict[str, Totals]:
        """A collection's totals by solver. Collections are listed in the order first expected."""
        if collection not in self.by_collection:
            if len(self.by_collection) >= COLLECTIONS_KEPT_APART:
                collection = OTHER_COLLECTIONS
            if collection not in self.by_collection:
                self.by_collection[collection] = {solver: Totals() for solver in self.by_solver}
        return self.by_collection[collection]

    def add(self, row: SolveRow) -> None:
        self.expect(row.collection)[row.solver].add(row)
        self.by_solver[row.solver].add(row)
        if row.status in FAULTS and len(self.first_faults) < FAULTS_KEPT:
            self.first_faults.append(row)

    def count(self, *statuses: Status) -> int:
        return sum(
            totals.statuses[status] for totals in self.by_solver.values() for status in statuses
        )
