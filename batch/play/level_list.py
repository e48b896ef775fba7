"""The levels that the game steps through, read only as far as the player has gone."""

import sys
from collections.abc import Iterator
from itertools import islice

from batch.files.errors import UserError
from batch.sokoban.level import Level


class LevelList:
    """Places count from 1, and an invalid level keeps its place, as it does in a report."""

    def __init__(self, levels: Iterator[Level]) -> None:
        self._unread = levels
        self._read: list[Level] = []

    def __getitem__(self, place: int) -> Level:
        if level := self._at(place):
            return level
        raise UserError(f"there is no level {place}: the last one is {len(self._read)}")

    def valid_neighbour(self, place: int, step: int) -> int | None:
        """The nearest place after (`step` 1) or before (-1) this one that can be played."""
        while level := self._at(place := place + step):
            if not level.defects:
                return place
        return None

    def opening_place(self, wanted: int | None) -> int:
        """Where to start: at the place asked for, or else at the first valid level."""
        place = wanted or self.valid_neighbour(0, 1) or 1
        level = self[place]
        if level.defects:
            raise UserError(f"{level.collection}, level {level.number} is invalid: {level.detail}")
        return place

    def _at(self, place: int) -> Level | None:
        self._read += islice(self._unread, min(max(0, place - len(self._read)), sys.maxsize))
        return self._read[place - 1] if 1 <= place <= len(self._read) else None
