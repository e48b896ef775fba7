"""Deadlocks learned during the search: a few boxes, and the zone in which the player is."""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.course import Course
from batch.sokoban.solver.moves.regions import Regions
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import NONE, filled


class Patterns:
    """Each pattern is filed under one of its boxes, behind a one-word digest of them all."""

    def __init__(self, course: Course) -> None:
        self.course: Final = course
        self.board: Final = course.board
        self.filed: Final = vec[vec[i64]]([vec[i64]()] * course.board.size)  # digest, place...
        self.words = vec[i64]()  # for each pattern its boxes, then its zone
        self.count: i64 = 0

    def learn(self, position: Position, regions: Regions) -> None:
        """Record that these boxes are dead wherever the player is in the labelled region."""
        board = self.board
        zone = filled(board.word_count, 0)
        for index in range(regions.starts[1]):
            square = regions.squares[index]
            zone[board.word_of[square]] |= board.bit_of[square]
        key: i64 = NONE
        for box in position.box_squares():
            if key == NONE or self._crowding(box) < self._crowding(key):
                key = box
        entries = append(self.filed[key], _digest(position))
        self.filed[key] = append(entries, len(self.words))
        self.words = extend(self.words, position.words)
        self.words = extend(self.words, zone)
        self.count += 1

    def _crowding(self, square: i64) -> i64:
        """Targets hold a box more often, so their lists are read more often."""
        return (len(self.filed[square]) + 2) * (1 + 2 * self.course.is_target[square])

    def match(self, position: Position) -> bool:
        if not self.count:
            return False
        absent = ~_digest(position)
        tried: i64 = 0
        for index in range(position.count):
            box = position.boxes[index]
            entries = self.filed[box]
            tried += len(entries)
            for entry in range(0, len(entries), 2):
                if not entries[entry] & absent and self._fits(entries[entry + 1], position):
                    self.course.meter.spend(2 * index + (tried >> 3))
                    return True
        self.course.meter.spend(2 * position.count + (tried >> 3))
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
