"""The moves waiting to be tried, filed in cells so that every kind of progress gets its turn."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.tables.arrays import NONE
from batch.sokoban.solver.tables.heap import Heap
from batch.sokoban.solver.tables.int_map import IntMap

_BYTES_PER_CELL: Final = 200


class Frontier:
    """Turns alternate between the best cell and the next one round. A new cell goes first."""

    def __init__(self) -> None:
        self.numbers: Final = IntMap()
        self.heaps: Final[list[Heap]] = []
        self.ranks = vec[i64]()  # the best rank of a node in each cell
        self.best: i64 = 0
        self.next_round: i64 = 0
        self.newest: i64 = NONE
        self.turn: i64 = 0
        self.count: i64 = 0
        self.peak_count: i64 = 0

    def cell_for(self, key: i64, rank: i64) -> i64:
        cell = self.numbers.get(key)
        if cell == NONE:
            cell = len(self.heaps)
            self.numbers.put(key, cell)
            self.heaps.append(Heap())
            self.ranks = append(self.ranks, rank)
            self.newest = cell
        self.ranks[cell] = min(self.ranks[cell], rank)
        return cell

    def push(self, cell: i64, key: i64, item: i64) -> None:
        self.heaps[cell].push(key, item)
        self.count += 1
        self.peak_count = max(self.peak_count, self.count)
        if self.ranks[cell] < self.ranks[self.best]:
            self.best = cell

    def next_cell(self) -> i64:
        """A cell with a move waiting. There must be one."""
        cell = self.newest
        self.newest = NONE
        if cell != NONE and self.heaps[cell].count:
            return cell
        self.turn += 1
        if self.turn & 1:
            return self._best_cell()
        while True:
            self.next_round = (self.next_round + 1) % len(self.ranks)
            if self.heaps[self.next_round].count:
                return self.next_round

    def pop(self, cell: i64) -> i64:
        self.count -= 1
        return self.heaps[cell].pop()

    def _best_cell(self) -> i64:
        if not self.heaps[self.best].count:
            self.best = NONE
            for cell in range(len(self.ranks)):
                is_better = self.best == NONE or self.ranks[cell] < self.ranks[self.best]
                if is_better and self.heaps[cell].count:
                    self.best = cell
        return self.best

    def size_in_bytes(self) -> i64:
        return 20 * self.peak_count + _BYTES_PER_CELL * len(self.ranks)
