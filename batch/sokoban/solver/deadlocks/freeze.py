"""Boxes that can never be pushed again, because walls and each other hold them on both axes.

#####
 $$       Each box could only slide along the wall, and the other is in the way.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.board import BOX, FREE, WALL
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import INFINITE, copied, filled

_LOOSE: Final = 0
_HELD: Final = 1
_HELD_OFF_GOAL: Final = 2
_MOST_BOXES_ASKED: Final = 24


class Freeze:
    def __init__(self, course: Course) -> None:
        self.course: Final = course
        self.width: Final = course.board.width
        self.questions_left: i64 = 0
        self.frozen: Final = filled(len(course.board.boxes), 0)
        self.frozen_count: i64 = 0

    def would_be_fatal(self, cells: vec[i64], square: i64) -> bool:
        """Whether a box on this free square would freeze itself or a neighbour off the goals."""
        self.questions_left = _MOST_BOXES_ASKED
        verdict = self._hold(cells, square)
        cells[square] = FREE
        self.course.meter.spend(4 * (_MOST_BOXES_ASKED - self.questions_left))
        return verdict == _HELD_OFF_GOAL

    def _hold(self, cells: vec[i64], box: i64) -> i64:
        """Take the box for a wall, and ask whether its neighbours then hold it."""
        if self.questions_left == 0:
            return _LOOSE
        self.questions_left -= 1
        cells[box] = WALL
        verdict = self._hold_on_axis(cells, box, 1)
        if verdict != _LOOSE:
            across = self._hold_on_axis(cells, box, self.width)
            verdict = across if across == _LOOSE else max(verdict, across)
        cells[box] = BOX
        if verdict == _HELD and not self.course.is_target[box]:
            return _HELD_OFF_GOAL
        return verdict

    def _hold_on_axis(self, cells: vec[i64], box: i64, step: i64) -> i64:
        if self._is_pinned(cells, box, step):
            return _HELD
        if cells[box - step] == BOX and (verdict := self._hold(cells, box - step)) != _LOOSE:
            return verdict
        if cells[box + step] == BOX:
            return self._hold(cells, box + step)
        return _LOOSE

    def _is_pinned(self, cells: vec[i64], box: i64, step: i64) -> bool:
        if cells[box - step] == WALL or cells[box + step] == WALL:
            return True
        nearest = self.course.nearest_target
        return nearest[box - step] == INFINITE and nearest[box + step] == INFINITE

    def find_all(self, position: Position) -> vec[i64]:
        """List every frozen box in `frozen`, and return the grid with those as walls."""
        cells = copied(position.cells)
        frozen = self.frozen
        count = position.count
        for index in range(count):
            frozen[index] = position.boxes[index]
            cells[frozen[index]] = WALL
        before = count + 1
        while count < before:
            self.course.meter.spend(5 + 2 * count)
            before = count
            count = 0
            for index in range(before):
                box = frozen[index]
                if self._is_pinned(cells, box, 1) and self._is_pinned(cells, box, self.width):
                    frozen[count] = box
                    count += 1
                else:
                    cells[box] = FREE
        self.frozen_count = count
        return cells
