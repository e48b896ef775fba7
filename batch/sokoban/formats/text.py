"""Reads the text formats, which are one family: XSB, SOK, run-length rows, Boxoban, courses."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TextIO

from batch.files.decoding import plain_spaces
from batch.sokoban.formats.blocks import WINDOW, Block
from batch.sokoban.formats.raw_level import PADDING, FormatError, RawLevel, Row
from batch.sokoban.formats.rows import Kind, is_plain_row, read_line
from batch.sokoban.formats.runlength import MAX_EXPANDED
from batch.sokoban.formats.titles import TitleParser

# Room for the largest board on one line. A longer line is never held whole.
MAX_LINE = 32_000
MAX_COMMENT_LINES = 1000
# Real run-length boards stand for two or three squares a character.
MAX_RATIO = 50
ALWAYS_ALLOWED = 2_000_000
_ROW_COST = 10  # in squares

_QUOTE = re.compile(r"(?:[ \t]*+>)++")
_COMMENT_KEY = re.compile(r"\s*+comment(?P<end>[-_ ]?end\s*:?$)?(?(end)|\s*:)", re.IGNORECASE)
_TRAILING = " \t\r\n\f\v" + PADDING

Line = tuple[int, str]


def read_text(stream: TextIO) -> Iterator[RawLevel]:
    """The levels of a text file. Each is held until the text below it has been read."""
    titles = TitleParser()
    held, fault = None, None
    try:
        for item in _boards_and_text(_without_comment_blocks(_lines(stream))):
            if isinstance(item, str):
                titles.add(item)
                continue
            if held is None:
                heading = titles.first_heading()
            else:
                title, heading = titles.divide(heading)
                yield RawLevel(held, title)
            held, titles = item, TitleParser()
    except FormatError as error:
        fault = error
    if held is not None:
        yield RawLevel(held, titles.last_title(heading))
    if fault:
        raise fault


def _lines(stream: TextIO) -> Iterator[Line]:
    """Numbered lines, without quoting marks and trailing space."""
    read = partial(stream.readline, MAX_LINE)
    for number, text in enumerate(iter(read, ""), 1):
        if len(text) == MAX_LINE and text[-1] != "\n":
            text += _characters_of_rest(read)
        text = plain_spaces(text).rstrip(_TRAILING)
        if ">" in text and (quote := _QUOTE.match(text)):
            text = text[quote.end() :]
        yield number, text


def _characters_of_rest(read: Callable[[], str]) -> str:
    """One of each character left on a line, which is enough to tell a board from text."""
    characters: set[str] = set()
    while "\n" not in characters and (piece := read()):
        characters.update(piece)
    return "".join(sorted(characters - {"\r", "\n"}))


def _without_comment_blocks(lines: Iterable[Line]) -> Iterator[Line]:
    """Make each `Comment:` ... `Comment-End:` one line. An unclosed one hides nothing."""
    held: list[Line] = []
    for line in lines:
        key = _COMMENT_KEY.match(line[1])
        if key and key["end"]:
            held.clear()
            yield line[0], "::"
        elif key:
            yield from held
            held = [line]
        elif not held:
            yield line
        else:
            held.append(line)
            if len(held) > MAX_COMMENT_LINES:
                yield from held
                held.clear()
    yield from held


class _ExpansionLimit:
    """Keeps a small file from standing for a huge one through many lines, each within limits."""

    def __init__(self) -> None:
        self._left = ALWAYS_ALLOWED

    def count(self, number: int, text: str, rows: list[Row]) -> None:
        squares = sum([MAX_EXPANDED if row.fault else len(row.text) + _ROW_COST for row in rows])
        self._left += MAX_RATIO * len(text) - squares
        if self._left < 0:
            raise FormatError(
                f"line {number}: run-length rows expand to more than {MAX_RATIO} times their size"
            )


def _boards_and_text(lines: Iterable[Line]) -> Iterator[list[Row] | str]:
    """The rows of each level, and each line that is not part of one."""
    block, limit = Block(), _ExpansionLimit()
    undecided: list[tuple[str, list[Row]]] = []  # these join the block if a row follows
    undecided_rows = 0
    used_run_length = False
    for number, text in lines:
        kind, rows = read_line(number, text, used_run_length) if text else (Kind.TEXT, [])
        if rows and not is_plain_row(text):
            limit.count(number, text, rows)
            used_run_length = used_run_length or kind is Kind.BOARD
        if kind is Kind.BOARD:
            if undecided:
                block.rows += [row for _, between in undecided for row in between]
                undecided, undecided_rows = [], 0
            block.rows += rows
            if len(block.rows) > WINDOW:
                yield from block.take_finished()
        elif kind is Kind.BETWEEN and block.rows and undecided_rows < WINDOW:
            undecided.append((text, rows))
            undecided_rows += len(rows)
        else:
            if block.rows:
                yield from block.take_all()
                yield from [text for text, _ in undecided]
                undecided, undecided_rows, used_run_length = [], 0, False
            yield text
    yield from block.take_all()
    yield from [text for text, _ in undecided]
