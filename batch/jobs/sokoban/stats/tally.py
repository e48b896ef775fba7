"""The running totals of a run that measures levels, in memory that does not grow with it."""

from collections import Counter
from itertools import accumulate

from batch.records.level_row import LevelRow
from batch.records.status import Status

MEASURES = ("pushes", "moves", "box_changes", "box_lines", "floor_squares", "dead_squares")
FAULTS = (Status.INVALID, Status.ERROR)
FAULTS_KEPT = 5


class Tally:
    def __init__(self) -> None:
        self.statuses: Counter[Status] = Counter()
        self.values: dict[str, Counter[int]] = {name: Counter() for name in MEASURES}
        self.first_faults: list[LevelRow] = []

    @property
    def faults(self) -> int:
        return sum(self.statuses[status] for status in FAULTS)

    def add(self, row: LevelRow) -> None:
        self.statuses[row.status] += 1
        for name, counts in self.values.items():
            if (value := getattr(row, name)) is not None:
                counts[value] += 1
        if row.status in FAULTS and len(self.first_faults) < FAULTS_KEPT:
            self.first_faults.append(row)

    def median(self, name: str) -> int:
        """The lower one, of an even number of values."""
        counts = self.values[name]
        values = sorted(counts)
        ranks = accumulate(counts[value] for value in values)
        return next(v for v, rank in zip(values, ranks, strict=True) if 2 * rank >= counts.total())
