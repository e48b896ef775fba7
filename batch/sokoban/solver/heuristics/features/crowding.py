"""How tightly the boxes that have still to move are hemmed in.

########
# $$   #      The board has one region either way, but the three boxes on the left touch each
# $  $ #      other and the wall. Spread out like the fourth, each could be pushed any way.
#      #
########
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.model.move import destination_of, origin_of
from batch.sokoban.solver.model.ring import ABOVE_OR_BELOW, LEFT_OR_RIGHT

_SIDES: Final = ABOVE_OR_BELOW | LEFT_OR_RIGHT
_CONTACTS: Final = vec[i64]([(ring & _SIDES).bit_count() for ring in range(256)])


class Crowding(Feature):
    """Twice the contacts of the boxes off the targets, with walls and with each other."""

    def measure(self) -> i64:
        islands = self.macros.islands
        total: i64 = 0
        for box in self.position.box_squares():
            if not self.context.direction.is_target[box]:
                total += _CONTACTS[islands.rings[box]] + _CONTACTS[islands.walls.rings[box]]
        return total

    def measure_moves(self, after: vec[i64]) -> None:
        rings = self.macros.islands.rings
        is_target = self.context.direction.is_target
        width = self.context.board.width
        for index in range(self.macros.count):
            origin = origin_of(self.macros.moves[index])
            square = destination_of(self.macros.moves[index])
            change = i64(0) if is_target[origin] else -_CONTACTS[rings[origin]]
            if not is_target[square]:
                gap = max(square - origin, origin - square)
                change += _CONTACTS[rings[square]] - i64(gap in (1, width))  # less its old self
            after[index] = self.now + 2 * change
