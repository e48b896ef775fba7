"""Kruskal's carving: take the walls in random order, and open each that joins two parts.

Many short branches; about three cells in ten are dead ends.
"""

from librt.vecs import vec
from mypy_extensions import i32, i64

from batch.maze.core.builder import MazeBuilder
from batch.maze.core.mersenne_twister import MersenneTwister


def carve_kruskal(builder: MazeBuilder, entry: i64, random: MersenneTwister) -> None:
    walls, steps = builder.wall_list, builder.grid.steps
    count = builder.list_openable_walls(walls)
    random.shuffle(walls, count)

    # A union-find forest: a cell's parent, or for a root minus the size of its part.
    parents = builder.cell_list
    for cell in range(len(parents)):
        parents[cell] = -1

    for index in range(count):
        wall = i64(walls[index])
        cell, side = wall >> 2, wall & 3
        larger, smaller = _root(parents, cell), _root(parents, cell + steps[side])
        if larger != smaller:
            if parents[larger] > parents[smaller]:
                larger, smaller = smaller, larger
            parents[larger] += parents[smaller]
            parents[smaller] = i32(larger)
            builder.open(cell, side)


def _root(parents: vec[i32], cell: i64) -> i64:
    root = cell
    while parents[root] >= 0:
        root = i64(parents[root])
    if root != cell:
        parents[cell] = i32(root)
    return root
