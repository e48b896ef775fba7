"""Boxes that stand in the way of others.

#######
$  $  .     The left box cannot reach a goal for as long as the right one is there.
#######
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.course import Course
from batch.sokoban.solver.features.feature import Feature
from batch.sokoban.solver.moves.move import destination_of, origin_of
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.workbench import Workbench

# The table grows with the square of the floor, so a huge board does without.
_MOST_SQUARES: Final = 1000


def blocked_squares(course: Course) -> vec[vec[i64]]:
    """For each square, those from which a box there cuts the way to every target."""
    terrain = course.terrain
    blocked = vec[vec[i64]]([vec[i64]()] * course.board.size)
    live = vec[i64]()
    for square in course.board.floor:
        if 0 < course.nearest_target[square] < INFINITE:
            live = append(live, square)
    if len(live) <= _MOST_SQUARES:
        for blocker in live:
            nearest = terrain.by_square(terrain.spread(course.targets, not course.pulling, blocker))
            for square in live:
                if nearest[square] == INFINITE and square != blocker:
                    blocked[blocker] = append(blocked[blocker], square)
    return blocked


class Hotspots(Feature):
    """The boxes that block at least one other."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        size = bench.board.size
        self.blocked: Final = blocked_squares(bench.course)
        self.blockers: Final = vec[vec[i64]]([vec[i64]()] * size)
        for blocker in bench.board.floor:
            for square in self.blocked[blocker]:
                self.blockers[square] = append(self.blockers[square], blocker)
        self.victims = filled(size, 0)  # how many boxes a box on each square blocks, or would
        self.newly_hot: Final = filled(size, 0)

    def measure(self) -> i64:
        self.victims = filled(self.bench.board.size, 0)
        for box in self.position.box_squares():
            self._add_victim(box, 1)
        hot: i64 = 0
        for box in self.position.box_squares():
            hot += min(self.victims[box], 1)
        return hot

    def foresee(self, after: vec[i64]) -> None:
        lifted: i64 = NONE
        hot: i64 = 0
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            if origin_of(move) != lifted:
                if lifted != NONE:
                    self._add_victim(lifted, 1)
                lifted = origin_of(move)
                self._add_victim(lifted, -1)
                hot = self._hot_without(lifted)
            square = destination_of(move)
            after[index] = hot + min(self.victims[square], 1) + self.newly_hot[square]

    def _add_victim(self, box: i64, count: i64) -> None:
        victims = self.victims
        for blocker in self.blockers[box]:
            victims[blocker] += count
        self.meter.spend(2 + (len(self.blockers[box]) >> 1))

    def _hot_without(self, lifted: i64) -> i64:
        """Also fills `newly_hot`: the boxes that would begin to block a box on each square."""
        newly_hot = self.newly_hot
        for square in self.bench.board.floor:
            newly_hot[square] = 0
        hot: i64 = 0
        work = len(self.bench.board.floor) >> 2
        for index in range(self.position.count):
            box = self.position.boxes[index]
            if box == lifted:
                continue
            if self.victims[box]:
                hot += 1
            else:
                work += len(self.blocked[box]) >> 1
                for square in self.blocked[box]:
                    newly_hot[square] += 1
        self.meter.spend(work + self.position.count)
        return hot

    def size_in_bytes(self) -> i64:
        pairs: i64 = 0
        for square in self.bench.board.floor:
            pairs += len(self.blocked[square])
        return 8 * len(self.after) + 16 * pairs
