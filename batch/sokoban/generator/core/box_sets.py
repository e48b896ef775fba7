"""The sets of boxes that a search has met, each with a mark for every square of the player."""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i32, i64

from batch.sokoban.generator.core.layout import OUTSIDE, Layout

NONE: Final = -1
# Marks from 0 up are the search's own.
UNSEEN: Final = -1
BOX: Final = -2
WALL: Final = -3

_FIRST_SLOTS: Final = 256


class BoxSets:
    """A hash table that numbers the sets from 0. Equal hashes are never taken for equal sets."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.box_count: i64 = len(layout.goals)
        self.boxes = vec[i64]()  # at `box_set * box_count + index`
        self.marks = vec[i32]()  # at `box_set * layout.size + square`
        self.bounds = vec[i64]()  # a lower bound on each set's pushes
        self._hashes = vec[i64]()
        self._slots = vec[i64]([NONE] * _FIRST_SLOTS)
        self._blank = vec[i32]([UNSEEN] * layout.size)
        self._blank[OUTSIDE] = WALL
        self._keys = _square_keys(layout.size)
        self._goal_potential: i64 = sum([layout.potential[goal] for goal in layout.goals])

    def boxes_of(self, box_set: i64) -> vec[i64]:
        return self.boxes[box_set * self.box_count : (box_set + 1) * self.box_count]

    def copy_moved(self, box_set: i64, source: i64, target: i64, boxes: vec[i64]) -> None:
        """Fill `boxes` with a set's squares, once one box has moved."""
        for index in range(self.box_count):
            box = self.boxes[box_set * self.box_count + index]
            boxes[index] = target if box == source else box

    def find(self, boxes: vec[i64]) -> i64:
        """The number of the set, or NONE."""
        return self._slots[self._slot(boxes, self._hash(boxes))]

    def add(self, boxes: vec[i64]) -> i64:
        """The number of the set, new or not."""
        hashed = self._hash(boxes)
        slot = self._slot(boxes, hashed)
        if self._slots[slot] != NONE:
            return self._slots[slot]
        box_set, first_mark, bound = len(self._hashes), len(self.marks), -self._goal_potential
        self.marks = extend(self.marks, self._blank)
        for box in boxes:
            self.boxes = append(self.boxes, box)
            self.marks[first_mark + box] = BOX
            bound += self.layout.potential[box]
        self.bounds = append(self.bounds, bound)
        self._hashes = append(self._hashes, hashed)
        self._slots[slot] = box_set
        if 2 * box_set > len(self._slots):
            self._grow()
        return box_set

    def _hash(self, boxes: vec[i64]) -> i64:
        hashed: i64 = 0
        for box in boxes:
            hashed ^= self._keys[box]
        return hashed

    def _slot(self, boxes: vec[i64], hashed: i64) -> i64:
        mask = len(self._slots) - 1
        slot = hashed & mask
        while (box_set := self._slots[slot]) != NONE:
            if self._hashes[box_set] == hashed and self._holds(box_set, boxes):
                break
            slot = (slot + 1) & mask
        return slot

    def _holds(self, box_set: i64, boxes: vec[i64]) -> bool:
        first_mark = box_set * self.layout.size
        for box in boxes:  # noqa: SIM110 (compiled, `all` would box each number)
            if self.marks[first_mark + box] != BOX:
                return False
        return True

    def _grow(self) -> None:
        slots = vec[i64]([NONE] * (4 * len(self._slots)))
        mask = len(slots) - 1
        for box_set in range(len(self._hashes)):
            slot = self._hashes[box_set] & mask
            while slots[slot] != NONE:
                slot = (slot + 1) & mask
            slots[slot] = box_set
        self._slots = slots


def _square_keys(count: i64) -> vec[i64]:
    """Zobrist keys, from Lehmer's generator."""
    keys = vec[i64]()
    key: i64 = 1
    for _ in range(count):
        key = key * 950_706_376 % 2_147_483_647
        keys = append(keys, key)
    return keys
