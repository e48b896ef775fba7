"""How freely the player can get about."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.model.regions import REACHED
from batch.sokoban.solver.successors.search_context import SearchContext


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


class UntouchedBoxes(Feature):
    """The boxes that the player cannot get beside."""

    def measure(self) -> i64:
        count = self.position.count
        for box in self.position.box_squares():
            for step in self.context.board.steps:
                if self.context.regions.labels[box + step] == REACHED:
                    count -= 1
                    break
        self.budget.spend(2 * self.position.count)
        return count


class PlayerArea(Feature):
    """An axis only: which tile the player is in, so that every part of the board gets turns."""

    def __init__(self, context: SearchContext, tile_width: i64) -> None:
        super().__init__(context)
        self.tile_width: Final = tile_width

    def measure(self) -> i64:
        player, width = self.position.player, self.context.board.width
        return player // width // self.tile_width * 16 + player % width // self.tile_width
