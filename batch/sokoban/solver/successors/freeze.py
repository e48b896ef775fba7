"""Boxes that can never be pushed again, because walls and each other hold them on both axes.

#####
 $$       Each box could only slide along the wall, and the other is in the way.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, copied, filled
from batch.sokoban.solver.model.board import BOX, FREE, WALL
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.position import Position

_MOVABLE: Final = 0
_FROZEN: Final = 1
_FROZEN_OFF_GOAL: Final = 2
_MOST_BOXES_CHECKED: Final = 24


class Freeze:
    def __init__(self, direction: SearchDirection) -> None:
        self.direction: Final = direction
        self.width: Final = direction.board.width
        self.checks_left: i64 = 0
        self.frozen: Final = filled(len(direction.board.boxes), 0)
        self.frozen_count: i64 = 0

    def is_deadlock(self, grid: vec[i64], square: i64) -> bool:
        """Whether a box on this free square would freeze itself or a neighbour off the goals."""
        self.checks_left = _MOST_BOXES_CHECKED
        verdict = self._verdict(grid, square)
        grid[square] = FREE
        self.direction.budget.spend(4 * (_MOST_BOXES_CHECKED - self.checks_left))
        return verdict == _FROZEN_OFF_GOAL

    def _verdict(self, grid: vec[i64], box: i64) -> i64:
        """Take the box for a wall, and ask whether its neighbours then hold it."""
        if self.checks_left == 0:
            return _MOVABLE
        self.checks_left -= 1
        grid[box] = WALL
        verdict = self._verdict_on_axis(grid, box, 1)
        if verdict != _MOVABLE:
            across = self._verdict_on_axis(grid, box, self.width)
            verdict = across if across == _MOVABLE else max(verdict, across)
        grid[box] = BOX
        if verdict == _FROZEN and not self.direction.is_target[box]:
            return _FROZEN_OFF_GOAL
        return verdict

    def _verdict_on_axis(self, grid: vec[i64], box: i64, step: i64) -> i64:
        if self._is_blocked(grid, box, step):
            return _FROZEN
        if grid[box - step] == BOX and (verdict := self._verdict(grid, box - step)) != _MOVABLE:
            return verdict
        if grid[box + step] == BOX:
            return self._verdict(grid, box + step)
        return _MOVABLE

    def _is_blocked(self, grid: vec[i64], box: i64, step: i64) -> bool:
        if grid[box - step] == WALL or grid[box + step] == WALL:
            return True
        nearest = self.direction.nearest_target
        return nearest[box - step] == INFINITE and nearest[box + step] == INFINITE

    def find_all(self, position: Position) -> vec[i64]:
        """List every frozen box in `frozen`, and return the grid with those as walls."""
        grid = copied(position.grid)
        frozen = self.frozen
        count = position.count
        for index in range(count):
            frozen[index] = position.boxes[index]
            grid[frozen[index]] = WALL
        before = count + 1
        while count < before:
            self.direction.budget.spend(5 + 2 * count)
            before = count
            count = 0
            for index in range(before):
                box = frozen[index]
                if self._is_blocked(grid, box, 1) and self._is_blocked(grid, box, self.width):
                    frozen[count] = box
                    count += 1
                else:
                    grid[box] = FREE
        self.frozen_count = count
        return grid
