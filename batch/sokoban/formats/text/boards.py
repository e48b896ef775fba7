"""Sorts the lines of a text file into boards and other text.

Lines become blocks of rows, blocks that blank lines have broken are joined, and what is left of
the text is searched for boards in other symbols.
"""

import re
from collections.abc import Iterable, Iterator

from batch.sokoban.formats.level_file import FormatError
from batch.sokoban.formats.rows import Row
from batch.sokoban.formats.runlength import MAX_EXPANDED, MAX_RATIO
from batch.sokoban.formats.symbols import XSB, SymbolSet
from batch.sokoban.formats.text.blocks import WINDOW, Item, is_board, split_block, take_finished
from batch.sokoban.formats.text.classify import Kind, LineClassifier
from batch.sokoban.formats.text.fragments import join_fragments
from batch.sokoban.formats.text.lines import Line, without_comment_blocks, without_row_numbers
from batch.sokoban.formats.text.other_symbols import find_other_boards

ALWAYS_ALLOWED = 2_000_000
_ROW_COST = 10  # in squares

_is_tidy_row = re.compile(r" {0,100}+#[#$.*@+ ]{0,100}+").fullmatch


def boards_and_text(lines: Iterable[Line], symbols: SymbolSet) -> Iterator[Item]:
    """The rows of each level, and each line that is not part of one."""
    lines = without_row_numbers(without_comment_blocks(lines))
    items = join_fragments(_blocks_and_text(lines, symbols))
    boards = (item for item in items if isinstance(item, tuple) or is_board(item))
    return find_other_boards(boards, symbols)


def _blocks_and_text(lines: Iterable[Line], symbols: SymbolSet) -> Iterator[Item]:
    classify, limit = LineClassifier(symbols).read, _ExpansionLimit()
    block: list[Row] = []
    undecided: list[Line] = []  # these join the block if a row follows
    undecided_rows: list[Row] = []
    used_run_length = False
    for line in lines:
        number, text = line
        # Most lines of most files are such rows, and need no more thought.
        if symbols is XSB and not undecided and len(block) < WINDOW and _is_tidy_row(text):
            block.append(Row._make((number, text, text.strip("# ") != "", "", text)))
            continue
        kind, rows = classify(number, text, used_run_length) if text else (Kind.TEXT, [])
        if rows and rows[0].written != text:
            limit.count(number, text, rows)
            used_run_length = used_run_length or kind is Kind.BOARD
        if kind is Kind.BOARD:
            block += undecided_rows + rows
            undecided, undecided_rows = [], []
            if len(block) > WINDOW:
                yield from take_finished(block)
        elif kind is Kind.BETWEEN and block and len(undecided_rows) < WINDOW:
            undecided.append(line)
            undecided_rows += rows
        else:
            if block:
                yield from split_block(block)
                yield from undecided
                block, undecided, undecided_rows, used_run_length = [], [], [], False
            yield line
    yield from split_block(block)
    yield from undecided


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
