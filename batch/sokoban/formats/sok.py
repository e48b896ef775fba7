"""Writes levels and their solutions in SOK, the text format that Sokoban programs open."""

import re
from collections.abc import Iterator, Mapping

from batch.records.escaping import printable
from batch.sokoban.formats.rows import is_plain_row
from batch.sokoban.level import Level
from batch.sokoban.rules import count_pushes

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
    yield from board_lines(level)
    source = level.collection and f"{level.collection}, level {level.number}"
    yield from _note_lines(Title=title, Source=source)
    for solver, moves in solutions.items():
        # A level that starts solved has no moves to write.
        if moves:
            yield f"Solution {len(moves)}/{count_pushes(moves)}"
            yield from (moves[i : i + MOVES_PER_LINE] for i in range(0, len(moves), MOVES_PER_LINE))
            yield from _note_lines(Solver=solver)


def _note_lines(**notes: str) -> list[str]:
    lines = [f"{key}: {printable(text)}" for key, text in notes.items() if text]
    if len(lines) == 1:
        # In SOK, a lone line of text is the title of the board that follows it.
        lines.append("Saved by: puzzle-batch")
    return [*lines, ""]


def board_lines(level: Level) -> list[str]:
    if all(is_plain_row(row) for row in level.rows if row):
        return [row or "-" for row in level.rows]
    # On a line of its own, a row with no wall would end the board.
    return [level.board]
