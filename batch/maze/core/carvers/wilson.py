"""Wilson's carving: from each cell walk at random until the maze is hit, loops erased.

Every perfect maze is equally likely, so its statistics can be checked against exact ones.
"""

from mypy_extensions import i64, u8

from batch.maze.core.arrays import copy_into
from batch.maze.core.quarry import Quarry
from batch.maze.core.twister import Twister


def carve_wilson(quarry: Quarry, entry: i64, random: Twister) -> None:
    free, steps = quarry.free, quarry.grid.steps
    outside, left_by = quarry.flags, quarry.marks
    copy_into(outside, free)
    outside[entry] = 0

    # One random word pays for sixteen steps; a 1 above them marks where they run out.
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
            cell = quarry.open(cell, i64(left_by[cell]))
