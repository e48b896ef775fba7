"""The largest matching between rows and columns, where each row is a set of columns in bits."""

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, WORD_BITS, bit, filled, lowest_bit


class BipartiteMatching:
    def __init__(self, size: i64) -> None:
        self.word_count: i64 = 0
        self.rows = filled(size * (size // WORD_BITS + 1), 0)
        self.free = filled(size // WORD_BITS + 1, 0)
        self.unseen = filled(len(self.free), 0)
        self.row_of = filled(size, NONE)  # by column
        self.column_of = filled(size, NONE)  # by row
        self.came_from = filled(size, NONE)  # by column, the row that would take it over
        self.queue = filled(size, 0)
        self.work: i64 = 0

    def unmatched(self, row_count: i64, word_count: i64) -> i64:
        """How many of the first rows get no column. Each has this many words in `rows`."""
        self.word_count = word_count
        self.work = 0
        _fill(self.free, -1)
        count: i64 = 0
        for row in range(row_count):
            if not self._augment(row):
                count += 1
        return count

    def _augment(self, first: i64) -> bool:
        _fill(self.unseen, -1)
        self.column_of[first] = NONE
        self.queue[0] = first
        head: i64 = 0
        end: i64 = 1
        while head < end:
            row = self.queue[head]
            head += 1
            self.work += 3 * self.word_count
            for word in range(self.word_count):
                if columns := self.rows[row * self.word_count + word] & self.free[word]:
                    self.free[word] ^= bit(lowest_bit(columns))
                    self._take(row, word * WORD_BITS + lowest_bit(columns))
                    return True
            for word in range(self.word_count):
                columns = self.rows[row * self.word_count + word] & self.unseen[word]
                self.unseen[word] ^= columns
                while columns:
                    column = word * WORD_BITS + lowest_bit(columns)
                    columns &= columns - 1
                    self.came_from[column] = row
                    self.queue[end] = self.row_of[column]
                    end += 1
        return False

    def _take(self, row: i64, column: i64) -> None:
        while column != NONE:
            given_up = self.column_of[row]
            self.column_of[row] = column
            self.row_of[column] = row
            column = given_up
            if column != NONE:
                row = self.came_from[column]


def _fill(words: vec[i64], value: i64) -> None:
    for index in range(len(words)):
        words[index] = value
