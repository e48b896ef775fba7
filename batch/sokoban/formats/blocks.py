"""Cuts a block, which is a run of board rows with nothing between them, into levels."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from batch.sokoban.formats.raw_level import MAX_KEPT_SIDE, Row, too_tall
from batch.sokoban.grid import Grid
from batch.sokoban.level import MAX_SIDE

# A block may be a whole file, so finished levels are taken off it whenever it grows this long.
WINDOW = 2 * MAX_KEPT_SIDE

_NOT_XSB = re.compile(r"[^#$.*@+]")


class Block:
    """The rows of the block being read."""

    def __init__(self) -> None:
        self.rows: list[Row] = []

    def take_finished(self) -> list[list[Row]]:
        """The levels that no further row can change."""
        *finished, rest = _split(self.rows)
        self.rows = rest if len(rest) <= MAX_KEPT_SIDE else [too_tall(rest)]
        return _levels(finished)

    def take_all(self) -> list[list[Row]]:
        """The levels of a block that has ended."""
        parts, self.rows = _split(self.rows), []
        return _levels(parts)


class _Room(NamedTuple):
    """The rows that one player can reach."""

    top: int
    bottom: int
    is_closed: bool


def _levels(parts: Sequence[list[Row]]) -> list[list[Row]]:
    trimmed = map(trim, parts)
    return [
        rows
        for rows in trimmed
        if any(row.has_pieces for row in rows) and (len(rows) > 1 or rows[0].fault)
    ]


def trim(rows: list[Row]) -> list[Row]:
    """The rows without empty ones at either end, nor rulers too long to be part of a board."""
    first, end = 0, len(rows)
    while first < end and _is_margin(rows[first], rows[first + 1 : first + 2]):
        first += 1
    while first < end and _is_margin(rows[end - 1], rows[end - 2 : end - 1]):
        end -= 1
    return rows[first:end]


def _is_margin(row: Row, inner: Sequence[Row]) -> bool:
    if row.has_pieces:
        return False
    # The top and bottom walls of a board that is too wide have an equally wide row beside them.
    is_ruler = _is_too_wide(row) and not any(map(_is_too_wide, inner))
    return is_ruler or not (row.text or row.fault)


def _is_too_wide(row: Row) -> bool:
    return len(row.text.lstrip()) > MAX_SIDE


def _split(rows: list[Row]) -> list[list[Row]]:
    text = "".join([row.text for row in rows])
    if text.count("@") + text.count("+") < 2:
        return [rows]
    parts, start = [], 0
    for places in _spaces_between_rooms(rows):
        cut = _best_cut(rows, start, places)
        parts.append(rows[start:cut])
        start = cut
    return [*parts, rows[start:]]


def _spaces_between_rooms(rows: Sequence[Row]) -> Iterator[range]:
    """For each two closed rooms, one above the other, the rows at which the lower may start."""
    grid = Grid([_NOT_XSB.sub(" ", row.text) for row in rows])
    rooms = []
    for player in grid.players():
        region, gap = grid.walk(player)
        if region:
            top, bottom = grid.locate(min(region))[0], grid.locate(max(region))[0]
            rooms.append(_Room(top, bottom, gap is None))
    rooms.sort()
    bottom = rooms[0].bottom
    for room in rooms:
        if not room.is_closed:
            return
        # Each part needs a row of wall of its own.
        if places := range(bottom + 2, room.top):
            yield places
        bottom = max(bottom, room.bottom)


def _best_cut(rows: Sequence[Row], start: int, places: range) -> int:
    """Share out the rows between two rooms: by boxes and goals, then by shape."""
    if len(places) == 1:
        return places[0]
    texts = [row.text for row in rows[start : places.stop]]
    spare_boxes = list(accumulate(t.count("$") - t.count(".") - t.count("+") for t in texts))

    def drawbacks(cut: int) -> tuple[bool, bool, bool, int]:
        height = cut - start
        above, below = texts[height - 1], texts[height]
        same_outline = (len(above), len(above.lstrip())) == (len(below), len(below.lstrip()))
        return spare_boxes[height - 1] != 0, below != "", same_outline, abs(height - len(above))

    return min(places, key=drawbacks)
