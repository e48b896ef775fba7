"""Turn a perfect maze into a Pac-Man board: open its dead ends, and make sure of two loops.

No opening may leave a 3x3 block without inner walls. That rule can refuse every wall of a dead
end, which is why "no dead ends" is a likelihood and not a guarantee.
"""

from typing import Final

from mypy_extensions import i32, i64

from batch.maze.core.arrays import index_array
from batch.maze.core.builder import MazeBuilder
from batch.maze.core.grid import centres_open_block
from batch.maze.core.mersenne_twister import MersenneTwister
from batch.maze.core.sides import count_sides, nth_side

MIN_LOOPS: Final = 2
MAX_DEAD_ENDS: Final = 2


class Braider:
    def __init__(self, builder: MazeBuilder, random: MersenneTwister) -> None:
        self.refused_walls: i64 = 0
        self._builder = builder
        self._random = random
        self._sides = index_array(4)

    def braid(self) -> bool:
        """Braid the builder's maze, and say whether the board is good enough to keep."""
        dead_ends = self._list_dead_ends()
        self._random.shuffle(self._builder.cell_list, dead_ends)
        for index in range(dead_ends):
            cell = i64(self._builder.cell_list[index])
            if self._is_dead_end(cell):
                self._open_dead_end(cell)
        # With loops enough the next step only uses up draws, which matters to a retry alone.
        if self._is_acceptable(dead_ends):
            return True
        self._add_loops()
        return self._is_acceptable(dead_ends)

    def _is_dead_end(self, cell: i64) -> bool:
        return count_sides(i64(self._builder.grid.walls[cell])) == 3

    def _list_dead_ends(self) -> i64:
        count: i64 = 0
        for cell in range(self._builder.grid.size):
            if self._is_dead_end(cell) and self._builder.openable_sides(cell):
                self._builder.cell_list[count] = i32(cell)
                count += 1
        return count

    def _is_acceptable(self, dead_ends: i64) -> bool:
        left: i64 = 0
        for index in range(dead_ends):
            if self._is_dead_end(i64(self._builder.cell_list[index])):
                left += 1
        return left <= MAX_DEAD_ENDS and self._builder.loops() >= MIN_LOOPS

    def _open_dead_end(self, cell: i64) -> None:
        openable = self._builder.openable_sides(cell)
        count = count_sides(openable)
        for n in range(count):
            self._sides[n] = i32(nth_side(openable, n))
        self._random.shuffle(self._sides, count)
        for n in range(count):
            if self._try_opening(cell, i64(self._sides[n])):
                return

    def _add_loops(self) -> None:
        walls = self._builder.wall_list
        count = self._builder.list_openable_walls(walls)
        self._random.shuffle(walls, count)
        for index in range(count):
            if self._builder.loops() >= MIN_LOOPS:
                return
            wall = i64(walls[index])
            self._try_opening(wall >> 2, wall & 3)

    def _try_opening(self, cell: i64, side: i64) -> bool:
        self._builder.open(cell, side)
        if self._is_in_open_block(cell):
            self._builder.close_last()
            self.refused_walls += 1
            return False
        return True

    def _is_in_open_block(self, cell: i64) -> bool:
        walls, stride = self._builder.grid.walls, self._builder.grid.stride
        top_left = cell - stride - 1
        for row in range(i64(3)):
            for column in range(i64(3)):
                if centres_open_block(walls, stride, top_left + row * stride + column):
                    return True
        return False
