"""Finds boards among the lines that were taken for text because their symbols are not known."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from batch.sokoban.formats.rows import MAX_KEPT_SIDE, Row, make_row
from batch.sokoban.formats.runlength import MAX_EXPANDED, MAX_RATIO, RunLengthError, expand
from batch.sokoban.formats.shapes import is_edge, wall_of
from batch.sokoban.formats.symbols import SymbolSet, format_option
from batch.sokoban.formats.text.blocks import Item
from batch.sokoban.formats.text.classify import NOTE
from batch.sokoban.formats.text.lines import Line
from batch.sokoban.formats.text.titles import MOVES


def find_other_boards(items: Iterable[Item], symbols: SymbolSet) -> Iterator[Item]:
    """The items, with each run of lines that is shaped like a board as one, which is invalid."""
    run: list[Line] = []
    for item in items:
        if isinstance(item, tuple) and item[1] and len(run) < MAX_KEPT_SIDE:
            if "|" in item[1] and (rows := _one_line_board(item)):
                item = _as_board(rows, symbols)
            elif _may_be_a_row(item[1]):
                run.append(item)
                continue
        if run:
            yield from _board_or_lines(run, symbols) if len(run) > 2 else run
            run = []
        yield item
    yield from _board_or_lines(run, symbols)


def _may_be_a_row(text: str) -> bool:
    if not 3 <= len(text) <= 2 * MAX_KEPT_SIDE or '":' in text or NOTE.match(text):
        return False
    return not (MOVES.fullmatch(text) and text.upper() != text.lower())


def _board_or_lines(run: list[Line], symbols: SymbolSet) -> Iterator[Item]:
    """Titles and sizes may touch a board, so a run may hold those and several boards."""
    texts = [text for _, text in run]
    start = 0
    while start < len(run):
        end = _end_of_board(texts, start) if is_edge(texts[start]) else start
        if wall_of(texts[start:end]) and not _is_inside_a_grid(texts, start, end):
            yield _as_board(run[start:end], symbols)
        else:
            end = max(end, start + 1)
            yield from run[start:end]
        start = end


def _one_line_board(line: Line) -> list[Line]:
    with suppress(RunLengthError):
        text = expand(line[1].strip(), min(MAX_EXPANDED, MAX_RATIO * len(line[1])))
        rows = text.removesuffix("|").split("|")
        if not NOTE.match(line[1]) and wall_of(rows):
            return [(line[0], row) for row in rows]
    return []


def _as_board(lines: list[Line], symbols: SymbolSet) -> list[Row]:
    rows = [make_row(number, text, symbols) for number, text in lines]
    wall = wall_of([text for _, text in lines])
    if symbols.to_xsb(wall) != "#":
        option = format_option({"wall": symbols.roles["wall"] + wall})
        fault = f"its walls are {wall!r}; name the file's symbols, as in {option}"
        rows[0] = rows[0]._replace(fault=fault)
    return rows


def _is_inside_a_grid(texts: list[str], start: int, end: int) -> bool:
    """Whether more rows of the same width touch these, as in a maze file."""
    beside = texts[max(start - 1, 0) : start] + texts[end : end + 1]
    width = len(texts[start])
    return any(len(text) == width and text.isalnum() and not text.istitle() for text in beside)


def _end_of_board(texts: list[str], start: int) -> int:
    """Just past the last edge, before any line that has nothing of the first."""
    outline, end = {*texts[start].upper()} - {" "}, start
    for index in range(start, len(texts)):
        if sum(map(texts[index].upper().count, outline)) < 2:
            break
        if is_edge(texts[index]):
            end = index + 1
    return end
