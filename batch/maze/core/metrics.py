"""Measure a maze from its finished walls alone, with no knowledge of how it was made.

A *passage* is a wall that is open in both of its cells. The *region* is what passages reach from
the start. A *dead end* is a cell of the region with one passage: *real* if one of its closed walls
faces a corridor, *enclosed* if they all face fully closed cells or the border.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from batch.maze.core.arrays import byte_array, fill, index_array
from batch.maze.core.grid import Grid, walls_facing
from batch.maze.core.sides import ALL_WALLS, LETTERS, count_sides, nth_side

# What `_arrivals` holds for a cell, besides the side by which its parent was left.
START: Final = 4
UNREACHED: Final = 5


class MazeMetrics:
    """`explore` fills in the counts, and the other methods then answer for that region."""

    def __init__(self, grid: Grid) -> None:
        self.cells: i64 = 0
        self.loops: i64 = 0
        self.real_dead_ends: i64 = 0
        self.enclosed_dead_ends: i64 = 0
        self._grid = grid
        self._queue = index_array(grid.size)
        self._arrivals = byte_array(grid.size, UNREACHED)

    def explore(self, start: i64) -> None:
        fill(self._arrivals, UNREACHED)
        self._flood(start)

    def explore_largest_region(self) -> None:
        """For a maze without an entry. On a tie, the first in reading order is taken."""
        fill(self._arrivals, UNREACHED)
        best_start = self._grid.cell_at(0, 0)
        most_cells: i64 = 1
        for cell in range(self._grid.size):
            if self._is_unreached_corridor(cell):
                self._flood(cell)
                if self.cells > most_cells:
                    best_start, most_cells = cell, self.cells
        self.explore(best_start)

    def reaches(self, cell: i64) -> bool:
        return self._arrivals[cell] != UNREACHED

    def distance_to(self, cell: i64) -> i64:
        """The steps in a shortest path from the start to a cell that it reaches."""
        arrivals, steps = self._arrivals, self._grid.steps
        distance: i64 = 0
        while arrivals[cell] != START:
            cell -= steps[i64(arrivals[cell])]
            distance += 1
        return distance

    def path_to(self, cell: i64) -> str:
        """That path in the letters N, E, S and W."""
        letters: list[str] = []
        while self._arrivals[cell] != START:
            side = i64(self._arrivals[cell])
            letters.append(LETTERS[side])
            cell -= self._grid.steps[side]
        return "".join(reversed(letters))

    def list_dead_ends(self, real: bool) -> list[tuple[int, int]]:
        grid = self._grid
        return [grid.point_of(cell) for cell in range(grid.size) if self._is_dead_end(cell, real)]

    def dead_end_flags(self, real: bool) -> bytes:
        """A byte for each cell, in reading order: 1 for such a dead end, else 0."""
        flags = byte_array(self._grid.size, 0)
        for cell in range(self._grid.size):
            if self._is_dead_end(cell, real):
                flags[cell] = 1
        return self._grid.unframed(flags)

    def list_unreached_corridors(self) -> list[tuple[int, int]]:
        grid = self._grid
        return [
            grid.point_of(cell) for cell in range(grid.size) if self._is_unreached_corridor(cell)
        ]

    def _is_dead_end(self, cell: i64, real: bool) -> bool:
        return (
            self.reaches(cell)
            and count_sides(_passages(self._grid.walls, self._grid.stride, cell)) == 1
            and self._could_be_opened(cell) == real
        )

    def _is_unreached_corridor(self, cell: i64) -> bool:
        return self._grid.walls[cell] != ALL_WALLS and not self.reaches(cell)

    def _flood(self, start: i64) -> None:
        """Breadth-first, in the order N, E, S, W; a cell keeps the parent that reached it first."""
        walls, stride, steps = self._grid.walls, self._grid.stride, self._grid.steps
        queue, arrivals = self._queue, self._arrivals
        self.real_dead_ends = self.enclosed_dead_ends = 0

        arrivals[start] = START
        queue[0] = i32(start)
        head: i64 = 0
        tail: i64 = 1
        passage_ends: i64 = 0
        while head < tail:
            cell = i64(queue[head])
            head += 1
            passages = _passages(walls, stride, cell)
            count = count_sides(passages)
            passage_ends += count
            for n in range(count):
                side = nth_side(passages, n)
                neighbour = cell + steps[side]
                if arrivals[neighbour] == UNREACHED:
                    arrivals[neighbour] = u8(side)
                    queue[tail] = i32(neighbour)
                    tail += 1
            if count == 1:
                if self._could_be_opened(cell):
                    self.real_dead_ends += 1
                else:
                    self.enclosed_dead_ends += 1
        self.cells = tail
        self.loops = passage_ends // 2 - tail + 1

    def _could_be_opened(self, cell: i64) -> bool:
        walls, steps = self._grid.walls, self._grid.steps
        closed = i64(walls[cell])
        for n in range(count_sides(closed)):
            if walls[cell + steps[nth_side(closed, n)]] != ALL_WALLS:
                return True
        return False


def _passages(walls: vec[u8], stride: i64, cell: i64) -> i64:
    return ALL_WALLS ^ (i64(walls[cell]) | walls_facing(walls, stride, cell))
