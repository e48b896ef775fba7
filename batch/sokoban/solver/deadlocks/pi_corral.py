"""PI-corrals: when a shut-off area must be entered anyway, enter it first.

    ######
    # .$ @      If the area still needs work, if its fence can only be pushed inward, and if the
    ######      player can make each of those pushes now, no other box needs to be tried.

Any solution can be reordered to begin with such a push, so the fewest pushes are kept too.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.board import BOX, WALL
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.moves.regions import REACHED, Regions
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, filled


class PiCorrals:
    def __init__(self, course: Course, position: Position, regions: Regions) -> None:
        board = course.board
        self.course: Final = course
        self.position: Final = position
        self.regions: Final = regions
        self.inside: Final = filled(board.size, NONE)  # the last corral to take in each square
        self.corral: i64 = 0
        self.fence: Final = filled(len(board.boxes), 0)
        self.fence_count: i64 = 0
        self.needs_work = False

    def boxes_to_try(self) -> vec[i64]:
        """The fence with the fewest pushes, or all the boxes. Every region must be labelled."""
        boxes = self.position.box_squares()
        if self.course.pulling:
            return boxes
        fewest: i64 = INFINITE
        for region in range(1, self.regions.count):
            pushes = self._pushes_into(region)
            if pushes < fewest and self.needs_work:
                fewest = pushes
                boxes = self.fence[: self.fence_count]
        return boxes

    def _pushes_into(self, region: i64) -> i64:
        """Grow a corral until nothing else can touch its fence first; INFINITE if that fails."""
        course = self.course
        labels = self.regions.labels
        inside = self.inside
        self.corral += 1
        self.fence_count = 0
        self.needs_work = False
        self._take_region(region)
        pushes: i64 = 0
        index: i64 = 0
        while index < self.fence_count:
            box = self.fence[index]
            index += 1
            course.meter.spend(6)
            for side in range(i64(4)):
                behind = box + course.board.steps[side]
                ahead = box - course.board.steps[side]
                if labels[behind] == WALL or inside[behind] == self.corral:
                    continue
                if not course.is_live[4 * ahead + side]:
                    continue
                if labels[behind] != REACHED:
                    if labels[ahead] != BOX or inside[ahead] != self.corral:
                        self._take(behind)
                elif labels[ahead] == REACHED:
                    return INFINITE
                else:
                    self._take(ahead)
                    if labels[ahead] != BOX:
                        pushes += 1
        return pushes

    def _take(self, square: i64) -> None:
        if self.inside[square] == self.corral:
            return
        label = self.regions.labels[square]
        if label != BOX:
            self._take_region(label - REACHED)
            return
        self.inside[square] = self.corral
        self.fence[self.fence_count] = square
        self.fence_count += 1
        self.needs_work = self.needs_work or not self.course.is_target[square]

    def _take_region(self, region: i64) -> None:
        regions = self.regions
        has_every_box = self.position.count == len(self.course.targets)  # else goals may stay empty
        for index in range(regions.starts[region], regions.starts[region + 1]):
            square = regions.squares[index]
            self.inside[square] = self.corral
            if has_every_box and self.course.is_target[square]:
                self.needs_work = True
            for step in self.course.board.steps:
                if regions.labels[square + step] == BOX:
                    self._take(square + step)
        self.course.meter.spend(4 * (regions.starts[region + 1] - regions.starts[region]))
