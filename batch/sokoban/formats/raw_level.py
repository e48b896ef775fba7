"""What every format gives: a board and its title, not yet validated."""

from collections.abc import Sequence
from typing import NamedTuple

from batch.files.errors import UserError
from batch.sokoban.level import SIZE_LIMIT, Level, as_xsb

# Boards a little over the limit are kept, so that all their defects can be listed.
MAX_KEPT_SIDE = 400
TOO_TALL = f"the board is too tall; {SIZE_LIMIT}"
# DOS ended files with Ctrl-Z, and some transfers fill them out with zeros.
PADDING = "\x1a\0"


class FormatError(UserError):
    """A file cannot be read any further. The message has the cause, and the line if any."""


class Row(NamedTuple):
    """One row of a board. A row that was refused has a fault, and may have lost its text."""

    line: int
    text: str
    has_pieces: bool
    fault: str = ""


def make_row(line: int, spelled: str) -> Row:
    """The row that `spelled` stands for, in any of the spellings of XSB."""
    text = as_xsb(spelled) if spelled.strip("#$.*@+ ") else spelled.rstrip()
    has_pieces = bool(text.strip("# \t"))
    if len(text) > MAX_KEPT_SIDE:
        return Row(line, text[:MAX_KEPT_SIDE], has_pieces, f"the board is too wide; {SIZE_LIMIT}")
    return Row(line, text, has_pieces)


def too_tall(rows: Sequence[Row]) -> Row:
    """One row that stands for more rows than are worth keeping."""
    return Row(rows[0].line, "", any(row.has_pieces for row in rows), TOO_TALL)


class RawLevel(NamedTuple):
    """The rows and title of one level."""

    rows: Sequence[Row]
    title: str

    def to_level(self, collection: str, number: int) -> Level:
        lines, texts, _, faults = zip(*self.rows, strict=True)
        if any(faults):
            defects = tuple(dict.fromkeys(filter(None, faults)))
            return Level(collection, number, self.title, (), defects, 0, 0, 0, "", lines[0])
        return Level.from_rows(texts, collection, number, self.title, lines)
