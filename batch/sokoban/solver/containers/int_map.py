"""A hash table from integers that are not negative to integers."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u64

from batch.sokoban.solver.containers.arrays import NONE, filled

_FIRST_SLOTS: Final = 32


class IntMap:
    def __init__(self) -> None:
        self.pairs = filled(2 * _FIRST_SLOTS, NONE)  # key, value, key, value...
        self.count: i64 = 0

    def get(self, key: i64) -> i64:
        """The value, or NONE."""
        return self.pairs[_place(self.pairs, key) + 1]

    def put(self, key: i64, value: i64) -> None:
        if 3 * self.count >= len(self.pairs):
            self._grow()
        place = _place(self.pairs, key)
        if self.pairs[place] == NONE:
            self.pairs[place] = key
            self.count += 1
        self.pairs[place + 1] = value

    def size_in_bytes(self) -> i64:
        return 8 * len(self.pairs)

    def _grow(self) -> None:
        old = self.pairs
        pairs = filled(2 * len(old), NONE)
        for index in range(0, len(old), 2):
            if old[index] != NONE:
                place = _place(pairs, old[index])
                pairs[place] = old[index]
                pairs[place + 1] = old[index + 1]
        self.pairs = pairs


def _place(pairs: vec[i64], key: i64) -> i64:
    mask = len(pairs) - 2
    mixed = (u64(key ^ (key >> 31)) * 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
    place = i64(mixed >> 32) & mask
    while pairs[place] != key and pairs[place] != NONE:
        place = (place + 2) & mask
    return place
