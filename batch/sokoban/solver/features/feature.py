"""A feature is a number that says how good a position is in one respect. Lower is better."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.tables.arrays import filled
from batch.sokoban.solver.workbench import Workbench


class Feature:
    def __init__(self, bench: Workbench) -> None:
        self.bench: Final = bench
        self.position: Final = bench.position
        self.macros: Final = bench.macros
        self.meter: Final = bench.meter
        self.now: i64 = 0
        self.after = vec[i64]()

    def update(self) -> None:
        """Set `now` for the workbench's position, and `after` for each of its listed moves."""
        if len(self.after) < self.macros.count:
            self.after = filled(len(self.macros.moves), 0)
        self.now = self.measure()
        self.foresee(self.after)
        self.meter.spend(10 + self.position.count + 2 * self.macros.count)

    def measure(self) -> i64:
        raise NotImplementedError

    def foresee(self, after: vec[i64]) -> None:
        raise NotImplementedError

    def size_in_bytes(self) -> i64:
        return 8 * len(self.after)
