"""Cuts a block, which is a run of board rows with nothing between them, into levels."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from batch.sokoban.formats.rows import MAX_KEPT_SIDE, Row, too_tall, trim
from batch.sokoban.formats.text.lines import Line
from batch.sokoban.grid import Grid

# A block may be a whole file, so finished levels are taken off it whenever it grows this long.
WINDOW = 2 * MAX_KEPT_SIDE

Item = list[Row] | Line  # a block, or a line of text

_PIECE = re.compile(r"[$.*@+]")
_FRAMED = re.compile(r"\s*#+ .* #+$")
_NOT_XSB = re.compile(r"[^#$.*@+]")


class Room(NamedTuple):
    """The rows that one player can reach."""

    top: int
    bottom: int
    is_closed: bool


def split_block(block: list[Row]) -> list[list[Row]]:
    """The parts of a block that has ended."""
    return _trimmed(_split(block))


def take_finished(block: list[Row]) -> list[list[Row]]:
    """Take off a block the parts that no further row can change."""
    *finished, rest = _split(block)
    block[:] = rest if len(rest) <= MAX_KEPT_SIDE else [too_tall(rest)]
    return _trimmed(finished)


def is_board(rows: list[Row]) -> bool:
    """False for a ruler, a single row, and a comment in a frame."""
    pieces = [row for row in rows if row.has_pieces]
    if len(rows) == 1 or not pieces:
        return any(row.fault for row in pieces)
    if len(_comments(rows)) >= len(pieces):
        return has_player(pieces) and not all(_FRAMED.match(row.text) for row in pieces)
    if any(row.fault or _PIECE.search(row.text) for row in pieces):
        return True
    # All its pieces are in other symbols, and a level has more than one kind.
    squares = {pair for row in pieces for pair in zip(row.text, row.written, strict=False)}
    return sum(xsb not in "# \t" for xsb, _ in squares) > 1


def has_player(rows: Sequence[Row]) -> bool:
    return any("@" in row.text or "+" in row.text for row in rows if row.has_pieces)


def rooms_of(rows: Sequence[Row]) -> list[Room]:
    """The room of each player, from the top."""
    grid = Grid([_NOT_XSB.sub(" ", row.text) if row.has_pieces else _walls(row) for row in rows])
    rooms = []
    for player in grid.players():
        region, gap = grid.walk(player)
        if region:
            top, bottom = grid.locate(min(region))[0], grid.locate(max(region))[0]
            rooms.append(Room(top, bottom, gap is None))
    return sorted(rooms)


def _walls(row: Row) -> str:
    return re.sub("[^#]", " ", row.text)


def _comments(rows: Sequence[Row]) -> list[int]:
    """The rows that hold words, and so no pieces."""
    return [y for y, row in enumerate(rows) if not row.has_pieces and row.text.strip("#* \t")[1:]]


def _trimmed(parts: Sequence[list[Row]]) -> list[list[Row]]:
    trimmed = (trim(_without_frames(part)) for part in parts)
    return [rows for rows in trimmed if rows]


def _without_frames(rows: list[Row]) -> list[Row]:
    """The rows without the comments that a row of wall parts from the pieces."""
    comments = _comments(rows)
    pieces = [y for y, row in enumerate(rows) if row.has_pieces] if comments else []
    if not pieces:
        return rows
    first = max((y + 1 for y in comments if y < pieces[0]), default=0)
    end = min((y for y in comments if y > pieces[-1]), default=len(rows))
    is_walled_off = "###" in rows[first].text and "###" in rows[end - 1].text
    return rows[first:end] if is_walled_off else rows


def _split(rows: list[Row]) -> list[list[Row]]:
    text = "".join([row.text for row in rows if row.has_pieces])
    if text.count("@") + text.count("+") < 2:
        return [rows]
    return [part for piece in _between_stars(rows) for part in _split_rooms(piece)]


def _between_stars(rows: list[Row]) -> Iterator[list[Row]]:
    """A line of stars parts two levels, even broken ones, if each side has a player."""
    players = [y for y, row in enumerate(rows) if has_player([row])]
    start = 0
    for above, below in pairwise(players):
        stars = (y for y in range(above + 1, below) if {*rows[y].text} - {" "} == {"*"})
        if (cut := next(stars, None)) is not None:
            yield rows[start:cut]
            start = cut + 1
    yield rows[start:]


def _split_rooms(rows: list[Row]) -> list[list[Row]]:
    parts, start = [], 0
    for places in _spaces_between_rooms(rows):
        cut = _best_cut(rows, start, places)
        parts.append(rows[start:cut])
        start = cut
    return [*parts, rows[start:]]


def _spaces_between_rooms(rows: Sequence[Row]) -> Iterator[range]:
    """For each two closed rooms, one above the other, the rows at which the lower may start."""
    rooms = rooms_of(rows)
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
