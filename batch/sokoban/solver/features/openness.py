"""How freely the player can get about."""

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.features.feature import Feature


class RegionCount(Feature):
    """Connectivity: the number of separate regions."""

    def measure(self) -> i64:
        return self.bench.regions.count

    def foresee(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            after[index] = self.now + self.macros.regions_added[index]


class BrokenLoops(Feature):
    """Room connectivity: the ways round walls, from room to room, that boxes block."""

    def measure(self) -> i64:
        return self.macros.islands.broken_loops()

    def foresee(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            after[index] = self.now + self.macros.loops_broken[index]


class ImmobileBoxes(Feature):
    """The boxes that the player cannot move at present."""

    def measure(self) -> i64:
        labels = self.bench.regions.labels
        count: i64 = 0
        for box in self.position.box_squares():
            count += 1
            for side in range(i64(4)):
                if self.bench.course.can_move(labels, box, side):
                    count -= 1
                    break
        self.meter.spend(5 * self.position.count)
        return count

    def foresee(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            after[index] = self.now
