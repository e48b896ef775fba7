"""A feature is a number that says how good a position is in one respect. Lower is better."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, filled
from batch.sokoban.solver.successors.search_context import SearchContext


class Feature:
    def __init__(self, context: SearchContext) -> None:
        self.context: Final = context
        self.position: Final = context.position
        self.macros: Final = context.macros
        self.budget: Final = context.budget
        self.now: i64 = 0
        self.after = vec[i64]()

    def update(self) -> None:
        """Set `now` for the context's position, and `after` for each of its listed moves."""
        if len(self.after) < self.macros.count:
            self.after = filled(len(self.macros.moves), 0)
        self.now = self.measure()
        if self.now != INFINITE:
            self.measure_moves(self.after)
        self.budget.spend(10 + self.position.count + 2 * self.macros.count)

    def measure(self) -> i64:
        return 0

    def measure_moves(self, after: vec[i64]) -> None:
        """By default the feature judges a position only once it is expanded."""
        for index in range(self.macros.count):
            after[index] = self.now

    def wanted_squares(self) -> vec[i64]:
        """Where a box would improve the feature, if it can tell without listing moves."""
        return vec[i64]()

    def is_placed(self, box: i64) -> bool:
        """Whether moving this box would undo progress. Ask after `wanted_squares`."""
        return False

    def size_in_bytes(self) -> i64:
        return 8 * len(self.after)
