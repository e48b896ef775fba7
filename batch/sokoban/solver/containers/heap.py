"""A priority queue of integers."""

from librt.vecs import append, vec
from mypy_extensions import i64


class Heap:
    """Pops the item with the lowest key; among equal keys, the lowest item."""

    def __init__(self) -> None:
        self.pairs = vec[i64]()  # key, item, key, item...
        self.count: i64 = 0

    def lowest_key(self) -> i64:
        return self.pairs[0]

    def push(self, key: i64, item: i64) -> None:
        hole = 2 * self.count
        self.count += 1
        if hole == len(self.pairs):
            self.pairs = append(self.pairs, key)
            self.pairs = append(self.pairs, item)
        pairs = self.pairs
        while hole:
            above = ((hole >> 1) - 1) & ~1
            if key > pairs[above] or (key == pairs[above] and item >= pairs[above + 1]):
                break
            pairs[hole] = pairs[above]
            pairs[hole + 1] = pairs[above + 1]
            hole = above
        pairs[hole] = key
        pairs[hole + 1] = item

    def pop(self) -> i64:
        pairs = self.pairs
        first = pairs[1]
        self.count -= 1
        end = 2 * self.count
        key = pairs[end]
        item = pairs[end + 1]
        hole: i64 = 0
        while (below := 2 * hole + 2) < end:
            left = pairs[below]
            right = pairs[below + 2]
            if right < left or (right == left and pairs[below + 3] < pairs[below + 1]):
                below += 2
            if key < pairs[below] or (key == pairs[below] and item <= pairs[below + 1]):
                break
            pairs[hole] = pairs[below]
            pairs[hole + 1] = pairs[below + 1]
            hole = below
        pairs[hole] = key
        pairs[hole + 1] = item
        return first

    def size_in_bytes(self) -> i64:
        return 8 * len(self.pairs)
