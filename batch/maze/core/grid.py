"""The walls of one maze, in a flat array with a frame of closed cells round it.

A *cell* is an index into that array. The frame gives every real cell four neighbours, so no loop
has to ask whether it has reached the border:

    f f f f f
    f 9 5 3 f      3x2 cells, stride 5
    f c 5 6 f
    f f f f f
"""

from typing import Final

from librt.strings import BytesWriter
from librt.vecs import vec
from mypy_extensions import i64, u8

from batch.maze.core.arrays import byte_array
from batch.maze.core.sides import ALL_WALLS, EAST_WALL, NORTH_WALL, SOUTH_WALL, WEST_WALL

ACROSS: Final = EAST_WALL | WEST_WALL
UP_AND_DOWN: Final = NORTH_WALL | SOUTH_WALL


class Grid:
    def __init__(self, width: i64, height: i64) -> None:
        self.width = width
        self.height = height
        self.stride = width + 2
        self.size = self.stride * (height + 2)
        self.steps = vec[i64]([-self.stride, 1, self.stride, -1])
        self.walls = byte_array(self.size, ALL_WALLS)

    def cell_at(self, x: i64, y: i64) -> i64:
        return (y + 1) * self.stride + x + 1

    def point_of(self, cell: i64) -> tuple[int, int]:
        return cell % self.stride - 1, cell // self.stride - 1

    def load(self, walls: bytes) -> None:
        """Take one mask of closed walls a cell, in reading order."""
        for y in range(self.height):
            for x in range(self.width):
                self.walls[self.cell_at(x, y)] = u8(walls[y * self.width + x])

    def unframed(self, values: vec[u8]) -> bytes:
        """The values of the real cells, in reading order."""
        writer = BytesWriter()
        for y in range(self.height):
            for x in range(self.width):
                writer.append(values[self.cell_at(x, y)])
        return writer.getvalue()


def walls_facing(walls: vec[u8], stride: i64, cell: i64) -> i64:
    """The sides of `cell` that are closed according to its neighbours."""
    return (
        i64(walls[cell - stride] & SOUTH_WALL) >> 2
        | i64(walls[cell + 1] & WEST_WALL) >> 2
        | i64(walls[cell + stride] & NORTH_WALL) << 2
        | i64(walls[cell - 1] & EAST_WALL) << 2
    )


def flagged_sides(flags: vec[u8], stride: i64, cell: i64) -> i64:
    """The sides of `cell` whose neighbour has a 1 in `flags`, an array of 0s and 1s."""
    return (
        i64(flags[cell - stride])
        | i64(flags[cell + 1]) << 1
        | i64(flags[cell + stride]) << 2
        | i64(flags[cell - 1]) << 3
    )


def centres_open_block(walls: vec[u8], stride: i64, cell: i64) -> bool:
    """Whether the 3x3 block round `cell` has all twelve of its inner walls open."""
    return (
        walls[cell] == 0
        and (walls[cell - stride] | walls[cell + stride]) & ACROSS == 0
        and (walls[cell - 1] | walls[cell + 1]) & UP_AND_DOWN == 0
    )
