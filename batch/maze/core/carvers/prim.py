"""Prim's carving: join a random cell of the frontier to a random neighbour in the maze.

The maze grows outwards from the entry; over a third of its cells are dead ends.
"""

from mypy_extensions import i32, i64

from batch.maze.core.arrays import copy_into, fill
from batch.maze.core.builder import MazeBuilder
from batch.maze.core.grid import flagged_sides
from batch.maze.core.mersenne_twister import MersenneTwister
from batch.maze.core.sides import count_sides, nth_side


def carve_prim(builder: MazeBuilder, entry: i64, random: MersenneTwister) -> None:
    stride, steps = builder.grid.stride, builder.grid.steps
    unseen, joined, frontier = builder.flags, builder.marks, builder.cell_list
    copy_into(unseen, builder.free)
    fill(joined, 0)

    cell = entry
    unseen[cell] = 0
    frontier_size: i64 = 0
    while True:
        joined[cell] = 1
        fresh = flagged_sides(unseen, stride, cell)
        for n in range(count_sides(fresh)):
            neighbour = cell + steps[nth_side(fresh, n)]
            unseen[neighbour] = 0
            frontier[frontier_size] = i32(neighbour)
            frontier_size += 1
        if frontier_size == 0:
            return

        chosen = random.below(frontier_size)
        cell = i64(frontier[chosen])
        frontier_size -= 1
        frontier[chosen] = frontier[frontier_size]
        builder.open(cell, random.choose_side(flagged_sides(joined, stride, cell)))
