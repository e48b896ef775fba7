"""The four sides of a cell, and sets of them.

A *side* is 0 to 3 for N, E, S, W. A set of sides is a four-bit mask, as in the hex file.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

LETTERS: Final = "NESW"

NORTH: Final = 0
EAST: Final = 1
SOUTH: Final = 2
WEST: Final = 3

NORTH_WALL: Final = 1
EAST_WALL: Final = 2
SOUTH_WALL: Final = 4
WEST_WALL: Final = 8
ALL_WALLS: Final = 15


def _list_members() -> vec[u8]:
    members: list[u8] = []
    for mask in range(16):
        present = [u8(side) for side in range(4) if mask >> side & 1]
        members += present + [u8(0)] * (4 - len(present))
    return vec[u8](members)


_MEMBERS: Final = _list_members()


def opposite(side: i64) -> i64:
    return side ^ 2


def count_sides(mask: i64) -> i64:
    return (mask & 1) + (mask >> 1 & 1) + (mask >> 2 & 1) + (mask >> 3 & 1)


def nth_side(mask: i64, n: i64) -> i64:
    """The member of `mask` at position `n`, in the order N, E, S, W."""
    return i64(_MEMBERS[mask * 4 + n])
