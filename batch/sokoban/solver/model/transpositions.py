"""The states that a search has met, numbered from 0. Equal hashes are never taken on trust."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, filled
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.position import Position

# A slot holds a state's number and the low half of its hash, which is enough to grow by.
_HALF: Final = 31
_HALF_MASK: Final = (1 << _HALF) - 1
_FIRST_SLOTS: Final = 256


class TranspositionTable:
    def __init__(self, board: Board) -> None:
        self.player_keys: Final = board.player_keys
        self.stride: Final = board.word_count + 1
        self.records = vec[i64]()  # for each state the player, then the packed boxes
        self.slots = filled(_FIRST_SLOTS, NONE)
        self.count: i64 = 0

    def find(self, position: Position, player: i64) -> i64:
        """The state with these boxes and this player, or NONE."""
        key = (position.hash ^ self.player_keys[player]) & _HALF_MASK
        mask = len(self.slots) - 1
        index = key & mask
        while (slot := self.slots[index]) != NONE:
            if slot >> _HALF == key and self._holds(slot & _HALF_MASK, position, player):
                return slot & _HALF_MASK
            index = (index + 1) & mask
        return NONE

    def add(self, position: Position, player: i64) -> i64:
        """Store a state that `find` did not find."""
        if 3 * self.count >= 2 * len(self.slots):
            self._grow()
        self.records = append(self.records, player)
        for word in position.words:
            self.records = append(self.records, word)
        key = (position.hash ^ self.player_keys[player]) & _HALF_MASK
        _insert(self.slots, key << _HALF | self.count)
        self.count += 1
        return self.count - 1

    def load(self, state: i64, position: Position) -> None:
        position.player = self.records[state * self.stride]
        position.unpack(self.records, state * self.stride + 1)

    def clear(self) -> None:
        self.records = vec[i64]()
        self.slots = filled(_FIRST_SLOTS, NONE)
        self.count = 0

    def size_in_bytes(self) -> i64:
        return 8 * (len(self.records) + len(self.slots))

    def _holds(self, state: i64, position: Position, player: i64) -> bool:
        first = state * self.stride
        for word in range(self.stride - 1):
            if self.records[first + 1 + word] != position.words[word]:
                return False
        return self.records[first] == player

    def _grow(self) -> None:
        slots = filled(2 * len(self.slots), NONE)
        for slot in self.slots:
            if slot != NONE:
                _insert(slots, slot)
        self.slots = slots


def _insert(slots: vec[i64], slot: i64) -> None:
    mask = len(slots) - 1
    index = (slot >> _HALF) & mask
    while slots[index] != NONE:
        index = (index + 1) & mask
    slots[index] = slot
