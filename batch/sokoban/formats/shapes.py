"""Tells a drawing of a board from words, whatever its symbols."""

import re
from collections.abc import Sequence

from batch.sokoban.formats.symbols import SYMBOL_SETS, XSB, SymbolSet, unspaced

MOST_SYMBOLS = 10

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_SHORT_WORD = re.compile(r"a[mnst]|by|de|e[lns]|go|i[fnst]|l[ae]|m[ey]|no|o[fnr]|to|[^\0-\x7f]+")
_NO_VOWEL = re.compile(r"[^aeiouy\x80-\U0010ffff]*", re.IGNORECASE)
_RUN = re.compile(r"([^-_= \t])\1\1")


def is_comment(inside: str, symbols: SymbolSet = XSB) -> bool:
    """Whether what lies between two walls is a sentence, a number or a date, and not squares."""
    words = [run for run in _LETTERS.findall(inside) if _is_word(run, symbols)]
    if not inside.startswith(" "):
        return 2 * len("".join(words)) > len(inside.replace(" ", ""))
    return bool(words) or (any(map(str.isdigit, inside)) and {*"@$"}.isdisjoint(inside))


def _is_word(letters: str, symbols: SymbolSet) -> bool:
    """True for `box` and `EASY`, but not for `XXO` or `pbt`."""
    if any({*letters} <= known.characters for known in (symbols, *SYMBOL_SETS.values())):
        return False
    if len({*letters}) < 3:
        return bool(_SHORT_WORD.fullmatch(letters[0].lower() + letters[1:]))
    return not _NO_VOWEL.fullmatch(letters) and not _RUN.search(letters)


def wall_of(rows: Sequence[str]) -> str:
    """The character that walls in these rows, if they are shaped like a board; else nothing."""
    squares = [unspaced(row.strip()).upper() for row in rows]
    if len(rows) < 3 or not (is_edge(rows[0]) and is_edge(rows[-1])):
        return ""
    if not 3 <= len({*"".join(squares)} - {" "}) <= MOST_SYMBOLS:
        return ""
    mixed = [row for row in squares if len({*row}) > 1]
    runs = dict.fromkeys(run[1] for run in _RUN.finditer("\n".join(squares)))
    wall = next((char for char in runs if all(row.count(char) > 1 for row in mixed)), "")
    comments = sum(is_comment(unspaced(row.strip()).strip(wall)) for row in rows)
    if 2 * comments >= len(mixed) and not wall.isdigit():
        return ""
    return wall if wall in "".join(rows) else wall.lower()


def is_edge(row: str) -> bool:
    """Whether a row could be the top or bottom of a board: a length of wall, and the outside."""
    squares = unspaced(row.strip()).upper()
    return len({*squares} - {" "}) <= 2 and bool(_RUN.search(squares))
