"""Writes levels and their solutions in SOK, the text format that Sokoban programs open."""

import re
from collections.abc import Iterator, Mapping

from batch.records.escaping import printable
from batch.sokoban.formats.rows import is_plain_row
from batch.sokoban.level import Level

SOK_HEADER = ":: Sokoban levels and solutions, written by puzzle-batch\n\n"
MOVES_PER_LINE = 70

# A title that can stand on a line of its own without being taken for a board, a note or moves.
_SAFE_TITLE = re.compile(r"(?![lurdLURDpPbB\W\d_]*$)(?!(?i:comment))\w[\w .,'!?()-]*")


def sok_entry(level: Level, solutions: Mapping[str, str]) -> str:
    """One level with its solutions, which are LURD by the name of their solver."""
    return "".join(f"{line}\n" for line in _entry_lines(level, solutions))


def _entry_lines(level: Level, solutions: Mapping[str, str]) -> Iterator[str]:
    title = printable(level.title).strip()
    if _SAFE_TITLE.fullmatch(title):
        yield from (title, "")
    yield from _board_lines(level)
    if title:
        yield f"Title: {title}"
    if level.collection:
        yield f"Source: {printable(level.collection)}, level {level.number}"
    yield ""
    for solver, moves in solutions.items():
        # A level that starts solved has no moves to write.
        if moves:
            yield f"Solution {len(moves)}/{sum(map(str.isupper, moves))}"
            yield from (moves[i : i + MOVES_PER_LINE] for i in range(0, len(moves), MOVES_PER_LINE))
            yield from (f"Solver: {printable(solver)}", "")


def _board_lines(level: Level) -> list[str]:
    if all(is_plain_row(row) for row in level.rows if row):
        return [row or "-" for row in level.rows]
    # On a line of its own, a row with no wall would end the board.
    return [level.board]
