"""Depth-first carving: walk to a random unvisited neighbour, and back up when there is none.

Long winding corridors; about one cell in ten is a dead end.
"""

from mypy_extensions import i32, i64

from batch.maze.core.arrays import copy_into
from batch.maze.core.builder import MazeBuilder
from batch.maze.core.grid import flagged_sides
from batch.maze.core.mersenne_twister import MersenneTwister


def carve_backtracker(builder: MazeBuilder, entry: i64, random: MersenneTwister) -> None:
    stride = builder.grid.stride
    unvisited, stack = builder.flags, builder.cell_list
    copy_into(unvisited, builder.free)

    cell = entry
    unvisited[cell] = 0
    depth: i64 = 0
    # Backing up draws nothing, so there is no need to go on once the last cell is reached.
    while builder.loops() < 0:
        ways = flagged_sides(unvisited, stride, cell)
        if ways:
            stack[depth] = i32(cell)
            depth += 1
            cell = builder.open(cell, random.choose_side(ways))
            unvisited[cell] = 0
        else:
            depth -= 1
            cell = i64(stack[depth])
