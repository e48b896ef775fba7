"""Deadlocks learned during the search: a few boxes, and the region in which the player is."""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.model.regions import Regions


class Patterns:
    """Each pattern is indexed by one of its boxes, behind a one-word digest of them all."""

    def __init__(self, direction: SearchDirection) -> None:
        self.direction: Final = direction
        self.board: Final = direction.board
        # For each square, the digest and the place of each pattern that it indexes.
        self.entries_by_box: Final = vec[vec[i64]]([vec[i64]()] * direction.board.size)
        self.words = vec[i64]()  # for each pattern its boxes, then its region
        self.count: i64 = 0

    def learn(self, position: Position, regions: Regions) -> None:
        """Record that these boxes are dead wherever the player is in the labelled region."""
        key: i64 = NONE
        for box in position.box_squares():
            if key == NONE or self._lookup_cost(box) < self._lookup_cost(key):
                key = box
        entries = append(self.entries_by_box[key], _digest(position))
        self.entries_by_box[key] = append(entries, len(self.words))
        self.words = extend(self.words, position.words)
        self.words = extend(self.words, self.board.pack(regions.squares[: regions.starts[1]]))
        self.count += 1

    def _lookup_cost(self, square: i64) -> i64:
        """Targets hold a box more often, so their lists are read more often."""
        return (len(self.entries_by_box[square]) + 2) * (1 + 2 * self.direction.is_target[square])

    def match(self, position: Position) -> bool:
        if not self.count:
            return False
        absent = ~_digest(position)
        tried: i64 = 0
        for index in range(position.count):
            box = position.boxes[index]
            entries = self.entries_by_box[box]
            tried += len(entries)
            for entry in range(0, len(entries), 2):
                if not entries[entry] & absent and self._fits(entries[entry + 1], position):
                    self.direction.budget.spend(2 * index + (tried >> 3))
                    return True
        self.direction.budget.spend(2 * position.count + (tried >> 3))
        return False

    def _fits(self, place: i64, position: Position) -> bool:
        board = self.board
        for word in range(board.word_count):
            if self.words[place + word] & ~position.words[word]:
                return False
        zone = place + board.word_count + board.word_of[position.player]
        return self.words[zone] & board.bit_of[position.player] != 0

    def size_in_bytes(self) -> i64:
        return 8 * (len(self.words) + 2 * self.count)


def _digest(position: Position) -> i64:
    digest: i64 = 0
    for word in position.words:
        digest |= word
    return digest
