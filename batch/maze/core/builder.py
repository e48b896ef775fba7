"""A grid being carved: which cells may be used, and which walls have been opened so far.

A *free* cell is one that is neither in the frame nor in the 42. A *wall* is the number
`cell * 4 + side`. A closed wall between two free cells is *openable*.
"""

from librt.vecs import vec
from mypy_extensions import i32, i64, u8

from batch.maze.core.arrays import byte_array, fill, index_array
from batch.maze.core.grid import Grid, flagged_sides
from batch.maze.core.sides import ALL_WALLS, EAST, EAST_WALL, SOUTH, SOUTH_WALL, opposite


class MazeBuilder:
    def __init__(self, width: i64, height: i64, blocked: list[tuple[int, int]]) -> None:
        grid = Grid(width, height)
        self.grid = grid
        self.free = byte_array(grid.size, 0)
        for y in range(height):
            for x in range(width):
                self.free[grid.cell_at(x, y)] = 1
        for blocked_x, blocked_y in blocked:
            self.free[grid.cell_at(blocked_x, blocked_y)] = 0
        self.free_cells: i64 = width * height - len(blocked)

        self.passages: i64 = 0
        self.opened = index_array(2 * grid.size)  # the first `passages` walls, oldest first

        # Scratch arrays that a carver or the braider may use freely, kept from maze to maze.
        self.flags = byte_array(grid.size, 0)
        self.marks = byte_array(grid.size, 0)
        self.cell_list = index_array(grid.size)
        self.wall_list = index_array(2 * grid.size)

    def close_all(self) -> None:
        fill(self.grid.walls, ALL_WALLS)
        self.passages = 0

    def open(self, cell: i64, side: i64) -> i64:
        """Open a closed wall, and return the cell behind it."""
        self.opened[self.passages] = i32(cell * 4 + side)
        self.passages += 1
        return self._toggle(cell, side)

    def close_last(self) -> None:
        self.passages -= 1
        wall = i64(self.opened[self.passages])
        self._toggle(wall >> 2, wall & 3)

    def loops(self) -> i64:
        return self.passages - self.free_cells + 1

    def openable_sides(self, cell: i64) -> i64:
        return i64(self.grid.walls[cell]) & flagged_sides(self.free, self.grid.stride, cell)

    def list_openable_walls(self, walls: vec[i32]) -> i64:
        """Put each openable wall in `walls` once, in reading order, and return how many."""
        count: i64 = 0
        for cell in range(self.grid.size):
            if self.free[cell]:
                openable = self.openable_sides(cell)
                if openable & EAST_WALL:
                    walls[count] = i32(cell * 4 + EAST)
                    count += 1
                if openable & SOUTH_WALL:
                    walls[count] = i32(cell * 4 + SOUTH)
                    count += 1
        return count

    def _toggle(self, cell: i64, side: i64) -> i64:
        behind = cell + self.grid.steps[side]
        self.grid.walls[cell] ^= u8(1 << side)
        self.grid.walls[behind] ^= u8(1 << opposite(side))
        return behind
