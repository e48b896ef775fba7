"""What one value of a record may be: a board, or moves."""

import json
import re
from contextlib import suppress
from typing import Any

from batch.files.decoding import plain_spaces
from batch.sokoban.formats.rows import (
    MAX_KEPT_SIDE,
    TOO_TALL,
    TOO_WIDE,
    Row,
    is_plain_row,
    make_row,
    trim,
)
from batch.sokoban.formats.runlength import expand
from batch.sokoban.formats.shapes import wall_of
from batch.sokoban.formats.symbols import SymbolSet
from batch.sokoban.formats.text.reader import levels_in

MAX_BOARD_TEXT = 1 << 20

_LINE_END = re.compile(r"\r*\n|\r")
_ROW_END = re.compile(r"[\r\n|]|\\n|#/")
_PROSE = re.compile(r"[a-z]{4}|[;:`]")
_LETTERS = re.compile(r"[\s\d(),|*'\"\[\]]*+(?:[lurd][\s\d(),|*'\"\[\]]*+)++", re.IGNORECASE)
_WORDS = re.compile(r"(?:\W*+(?:up|down|left|right)\b)++\W*+", re.IGNORECASE)
_DIGITS = re.compile(r"[\s\d,\[\]()-]+")


def unwrapped(value: Any) -> Any:
    """The list or object that a string spells, as a CSV cell may; any other value as it is."""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, str) and value.startswith(("[", "{")):
        for text in value, value.replace("'", '"'):
            with suppress(ValueError, RecursionError):
                return json.loads(text)
    return value


def is_board(value: Any, symbols: SymbolSet) -> bool:
    """Whether a value is a board and nothing else, in any symbols."""
    value = unwrapped(value)
    if not _may_have_rows(value):
        return False
    try:
        texts = _row_texts(value, symbols)
    except ValueError:
        return False
    texts = [text for text in texts if text.strip()]
    plain = sum(is_plain_row(symbols.to_xsb(symbols.squares(text))) for text in texts)
    if len(texts) > 2 and (plain == len(texts) or wall_of(texts)):
        return True
    return plain > 1 and all("#" in text or text.startswith(";") for text in texts)


def board_rows(value: Any, line: int, symbols: SymbolSet) -> list[Row]:
    """The rows of a value that should be a board. A `ValueError` says why it has none."""
    value = unwrapped(value)
    texts = _row_texts(value, symbols)
    if isinstance(value, str) and _PROSE.search(value):  # a prompt, or XSB with its title
        levels = list(levels_in(enumerate(texts), symbols))
        if len(levels) > 1:
            raise ValueError(f"there are {len(levels)} boards, not one")
        if levels:
            return [row._replace(line=line) for row in levels[0].rows]
    if len(texts) > MAX_KEPT_SIDE:
        raise ValueError(TOO_TALL)
    rows = trim([make_row(line, text, symbols) for text in texts])
    if len(rows) < 2:
        raise ValueError(f"{str(value)[:30]!r} is not a board")
    return rows


def _may_have_rows(value: Any) -> bool:
    """A quick test, which most values of a large file fail."""
    if isinstance(value, str):
        return bool(_ROW_END.search(value))
    return isinstance(value, list) and len(value) > 1 and isinstance(value[0], str | list)


def _row_texts(value: Any, symbols: SymbolSet) -> list[str]:
    if isinstance(value, list):
        if len(value) > MAX_KEPT_SIDE:
            raise ValueError(TOO_TALL)
        return [_row_text(row) for row in value]
    if not isinstance(value, str):
        raise ValueError(f"{str(value)[:30]} is not a board")
    if len(value) > MAX_BOARD_TEXT:
        raise ValueError(f"the board's text is longer than {MAX_BOARD_TEXT:,} characters")
    text = plain_spaces(value)
    if text.startswith("[["):  # as NumPy prints an array
        return [row.strip(" []") for row in text.splitlines()]
    if "\n" in text or "\r" in text:
        return _LINE_END.split(text)
    if "#" in text and "|" in text and "1" not in symbols.characters:
        text = expand(text.rstrip())
    return re.split(r"\\n|[|/]", text)


def _row_text(row: Any) -> str:
    if isinstance(row, str):
        return plain_spaces(row)
    if not isinstance(row, list):
        raise ValueError(f"{str(row)[:30]} is not a row")
    if len(row) > MAX_KEPT_SIDE:
        raise ValueError(TOO_WIDE)
    squares = [str(square).removesuffix(".0") or " " for square in row]
    if len(text := "".join(squares)) > len(squares):
        raise ValueError(f"the square {max(squares, key=len)[:30]} is not one character or digit")
    return text


def moves_texts(value: Any) -> list[str]:
    """The attempts in a value, of which there are several only in a list of whole attempts."""
    items = unwrapped(value)
    if isinstance(items, list) and _is_whole_attempt(max(items, key=_length, default=0)):
        return [_as_text(item) for item in items]
    return [_as_text(value)]


def spells_moves(value: Any) -> bool:
    """Whether a value is moves in letters or words."""
    return any(_LETTERS.fullmatch(text) or _WORDS.fullmatch(text) for text in moves_texts(value))


def is_numbers(value: Any) -> bool:
    return isinstance(value, list | str) and bool(_DIGITS.fullmatch(_as_text(value)))


def _is_whole_attempt(item: Any) -> bool:
    if isinstance(item, list):
        return len(item) != 2 or isinstance(item[0], str)  # two numbers are one step
    if not isinstance(item, str) or len(item) < 2:
        return False
    return bool(_LETTERS.fullmatch(item) or (_WORDS.fullmatch(item) and not item.strip().isalpha()))


def _length(item: Any) -> int:
    return len(str(item))


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    return json.dumps(value, default=str) if isinstance(value, list | dict) else str(value)
