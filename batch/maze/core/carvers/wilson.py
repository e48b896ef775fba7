"""Wilson's carving: from each cell walk at random until the maze is hit, loops erased.

Every perfect maze is equally likely, so its statistics can be checked against exact ones.
"""

from mypy_extensions import i64, u8

from batch.maze.core.arrays import copy_into
from batch.maze.core.builder import MazeBuilder
from batch.maze.core.mersenne_twister import MersenneTwister


def carve_wilson(builder: MazeBuilder, entry: i64, random: MersenneTwister) -> None:
    free, steps = builder.free, builder.grid.steps
    outside, left_by = builder.flags, builder.marks
    copy_into(outside, free)
    outside[entry] = 0

    # One random word gives sixteen steps; a 1 above them marks where they run out.
    bits: i64 = 1
    for start in range(len(outside)):
        # Keeping only the last way out of each cell is what erases the loops.
        cell = start
        while outside[cell]:
            if bits == 1:
                bits = random.word() | 1 << 32
            side = bits & 3
            bits >>= 2
            left_by[cell] = u8(side)
            if free[cell + steps[side]]:
                cell += steps[side]

        cell = start
        while outside[cell]:
            outside[cell] = 0
            cell = builder.open(cell, i64(left_by[cell]))
