"""The running totals of a verify run."""

from collections import Counter

from batch.jobs.sokoban.verify.task import NOT_REPLAYED
from batch.records.status import Status
from batch.records.verify_rows import AttemptStatus, VerifyRow

FAULTS_KEPT = 5


class Tally:
    def __init__(self) -> None:
        self.statuses: Counter[AttemptStatus] = Counter()
        self.fatal: Counter[AttemptStatus] = Counter()
        self.solvable: Counter[AttemptStatus] = Counter()
        self.limits: Counter[str] = Counter()
        self.first_faults: list[VerifyRow] = []  # of attempts that could not be judged in full

    def add(self, row: VerifyRow) -> None:
        self.statuses[row.status] += 1
        self.fatal[row.status] += row.fatal_move is not None
        self.solvable[row.status] += bool(row.solvable)
        self.limits[row.limit_reached] += 1
        is_fault = row.status in NOT_REPLAYED or row.limit_reached == Status.ERROR
        if is_fault and len(self.first_faults) < FAULTS_KEPT:
            self.first_faults.append(row)
