"""How freely the player can get about."""

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.heuristics.features.feature import Feature


class RegionCount(Feature):
    """Connectivity: the number of separate regions."""

    def measure(self) -> i64:
        return self.context.regions.count

    def measure_moves(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            after[index] = self.now + self.macros.regions_added[index]


class BrokenLoops(Feature):
    """Room connectivity: the ways round walls, from room to room, that boxes block."""

    def measure(self) -> i64:
        return self.macros.islands.broken_loops()

    def measure_moves(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            after[index] = self.now + self.macros.loops_broken[index]


class ImmobileBoxes(Feature):
    """The boxes that the player cannot move at present."""

    def measure(self) -> i64:
        count: i64 = 0
        for box in self.position.box_squares():
            if not self.context.can_move(box):
                count += 1
        self.budget.spend(5 * self.position.count)
        return count
