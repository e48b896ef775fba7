"""Boxes that stand in the way of others.

#######
$  $  .     The left box cannot reach a goal for as long as the right one is there.
#######
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.move import destination_of, origin_of
from batch.sokoban.solver.successors.search_context import SearchContext

# The table grows with the square of the floor, so a huge board does without.
_MOST_SQUARES: Final = 1000


def blocked_squares(direction: SearchDirection) -> vec[vec[i64]]:
    """For each square, those from which a box there cuts the way to every target."""
    blocked = vec[vec[i64]]([vec[i64]()] * direction.board.size)
    live = vec[i64]()
    for square in direction.board.floor:
        if 0 < direction.nearest_target[square] < INFINITE:
            live = append(live, square)
    if len(live) <= _MOST_SQUARES:
        for blocker in live:
            nearest = direction.graph.nearest(direction.targets, not direction.pulling, blocker)
            for square in live:
                if nearest[square] == INFINITE and square != blocker:
                    blocked[blocker] = append(blocked[blocker], square)
    return blocked


class Hotspots(Feature):
    """The boxes that block at least one other."""

    def __init__(self, context: SearchContext) -> None:
        super().__init__(context)
        size = context.board.size
        self.blocked: Final = blocked_squares(context.direction)
        self.blockers: Final = vec[vec[i64]]([vec[i64]()] * size)
        for blocker in context.board.floor:
            for square in self.blocked[blocker]:
                self.blockers[square] = append(self.blockers[square], blocker)
        self.blocked_count = filled(size, 0)  # how many boxes a box on each square blocks, or would
        self.newly_hot: Final = filled(size, 0)

    def measure(self) -> i64:
        self.blocked_count = filled(self.context.board.size, 0)
        for box in self.position.box_squares():
            self._count_blocked(box, 1)
        hot: i64 = 0
        for box in self.position.box_squares():
            hot += min(self.blocked_count[box], 1)
        return hot

    def measure_moves(self, after: vec[i64]) -> None:
        lifted: i64 = NONE
        hot: i64 = 0
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            if origin_of(move) != lifted:
                if lifted != NONE:
                    self._count_blocked(lifted, 1)
                lifted = origin_of(move)
                self._count_blocked(lifted, -1)
                hot = self._hot_without(lifted)
            square = destination_of(move)
            after[index] = hot + min(self.blocked_count[square], 1) + self.newly_hot[square]

    def _count_blocked(self, box: i64, count: i64) -> None:
        blocked_count = self.blocked_count
        for blocker in self.blockers[box]:
            blocked_count[blocker] += count
        self.budget.spend(2 + (len(self.blockers[box]) >> 1))

    def _hot_without(self, lifted: i64) -> i64:
        """Also fills `newly_hot`: the boxes that would begin to block a box on each square."""
        newly_hot = self.newly_hot
        for square in self.context.board.floor:
            newly_hot[square] = 0
        hot: i64 = 0
        work = len(self.context.board.floor) >> 2
        for index in range(self.position.count):
            box = self.position.boxes[index]
            if box == lifted:
                continue
            if self.blocked_count[box]:
                hot += 1
            else:
                work += len(self.blocked[box]) >> 1
                for square in self.blocked[box]:
                    newly_hot[square] += 1
        self.budget.spend(work + self.position.count)
        return hot

    def size_in_bytes(self) -> i64:
        pairs: i64 = 0
        for square in self.context.board.floor:
            pairs += len(self.blocked[square])
        return 8 * len(self.after) + 16 * pairs
