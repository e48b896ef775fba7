"""How freely the player can get about."""

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.board import BOX
from batch.sokoban.solver.features.feature import Feature
from batch.sokoban.solver.moves.move import destination_of, origin_of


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


class Contacts(Feature):
    """The pairs of boxes that stand side by side."""

    def measure(self) -> i64:
        total: i64 = 0
        for index in range(self.position.count):
            total += self._boxes_beside(self.position.boxes[index], 0)
        return total >> 1

    def foresee(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            origin = origin_of(move)
            gained = self._boxes_beside(destination_of(move), origin)
            after[index] = self.now + gained - self._boxes_beside(origin, origin)
        self.meter.spend(3 * self.macros.count)

    def _boxes_beside(self, square: i64, ignored: i64) -> i64:
        count: i64 = 0
        for step in self.bench.board.steps:
            if self.position.cells[square + step] == BOX and square + step != ignored:
                count += 1
        return count
