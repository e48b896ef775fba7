"""The shape of every search over pushes: it can be run a little at a time."""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.workbench import Workbench


class Search:
    def run(self, work: i64) -> None:
        """Go on until about this much more work is spent, or the search is finished."""
        raise NotImplementedError

    def is_finished(self) -> bool:
        raise NotImplementedError

    def size_in_bytes(self) -> i64:
        raise NotImplementedError

    def shed(self) -> bool:
        """Give up some tables, because memory is short. False if it can spare none."""
        return False


class OneWaySearch(Search):
    """Steps on one workbench, and earns that workbench's deadlock tests their share of work."""

    def __init__(self, bench: Workbench) -> None:
        self.bench: Final = bench

    def step(self) -> None:
        raise NotImplementedError

    def run(self, work: i64) -> None:
        meter = self.bench.meter
        until = meter.work + work
        while meter.work < until and not self.is_finished():
            before = meter.work
            self.step()
            self.bench.deadlocks.earned += meter.work - before
