"""The running totals of an optimize run."""

from collections import Counter

from batch.jobs.sokoban.solve.tally import FAULTS, FAULTS_KEPT
from batch.records.optimize_row import OptimizeRow
from batch.records.status import Status


class Tally:
    def __init__(self) -> None:
        self.statuses: Counter[Status] = Counter()
        self.optimal = 0
        self.first_faults: list[OptimizeRow] = []
        # Of the levels that came with a solution:
        self.given = 0
        self.shortened = 0
        self.before: Counter[str] = Counter()
        self.after: Counter[str] = Counter()

    def add(self, row: OptimizeRow) -> None:
        self.statuses[row.status] += 1
        self.optimal += bool(row.optimal)
        if row.status in FAULTS and len(self.first_faults) < FAULTS_KEPT:
            self.first_faults.append(row)
        if row.original_length is not None:
            before = {"pushes": row.original_pushes or 0, "moves": row.original_length}
            after = {"pushes": row.pushes or 0, "moves": row.solution_length or 0}
            self.given += 1
            self.shortened += after != before
            self.before.update(before)
            self.after.update(after)

    @property
    def faults(self) -> int:
        return sum(self.statuses[status] for status in FAULTS)
