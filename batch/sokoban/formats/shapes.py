"""Tells a drawing of a board from words, whatever its symbols."""

import re
from collections.abc import Sequence

from batch.sokoban.formats.symbols import SYMBOL_SETS, SymbolSet, unspaced

MOST_SYMBOLS = 10

_LETTERS = re.compile(r"[^\W\d_]{3,}")
_NO_VOWEL = re.compile(r"[^aeiouy\x80-\U0010ffff]*", re.IGNORECASE)
_RUN = re.compile(r"([^-_= \t])\1\1")


def words_in(text: str, symbols: SymbolSet) -> list[str]:
    """The runs of letters that read as words, such as `box` and `EASY` but not `XXO` or `pbt`."""
    return [run for run in _LETTERS.findall(text) if _is_word(run, symbols)]


def _is_word(letters: str, symbols: SymbolSet) -> bool:
    if len({*letters}) < 3 or _NO_VOWEL.fullmatch(letters) or _RUN.search(letters):
        return False
    return not any({*letters} <= known.characters for known in (symbols, *SYMBOL_SETS.values()))


def wall_of(rows: Sequence[str]) -> str:
    """The character that walls in these rows, if they are shaped like a board; else nothing."""
    squares = [unspaced(row.strip()).upper() for row in rows]
    if len(rows) < 3 or not (is_edge(rows[0]) and is_edge(rows[-1])):
        return ""
    if not 3 <= len({*"".join(squares)} - {" "}) <= MOST_SYMBOLS:
        return ""
    mixed = [row for row in squares if len({*row}) > 1]
    for wall in dict.fromkeys(run[1] for run in _RUN.finditer("\n".join(squares))):
        if mixed and all(row.count(wall) > 1 for row in mixed):
            return wall if wall in "".join(rows) else wall.lower()
    return ""


def is_edge(row: str) -> bool:
    """Whether a row could be the top or bottom of a board: a length of wall, and the outside."""
    squares = unspaced(row.strip()).upper()
    return len({*squares} - {" "}) <= 2 and bool(_RUN.search(squares))
