"""Prints words and tables, so that no text of a user's is taken for an escape code."""

import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from batch.records.escaping import printable

WIDTH = 80
GAP = "  "
SHORTEST_CUT_COLUMN = 12

_before_notices: list[Callable[[], None]] = []


def say(text: str = "") -> None:
    """Print a result, on standard output."""
    _write(text, sys.stdout)


def say_wrapped(text: str) -> None:
    """Print prose, on standard output."""
    _write(_wrapped(text), sys.stdout)


def notice(text: str) -> None:
    """Print a remark or an error, on standard error."""
    for make_room in _before_notices:
        make_room()
    # A log keeps each message on one line, for `grep`.
    _write(_wrapped(text) if sys.stderr.isatty() else text, sys.stderr)


@contextmanager
def before_notices(make_room: Callable[[], None]) -> Iterator[None]:
    """Within the block, call this before each notice: a progress bar has to clear its line."""
    _before_notices.append(make_room)
    try:
        yield
    finally:
        _before_notices.remove(make_room)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns: numbers to the right, text to the left and shortened to fit."""
    body = [["" if value is None else printable(str(value)) for value in row] for row in rows]
    columns = list(zip(header, *body, strict=True))
    aligned = map(_aligned, columns, _widths(columns))
    for cells in zip(*aligned, strict=True):
        say(GAP.join(cells).rstrip())


def _widths(columns: Sequence[Sequence[str]]) -> list[int]:
    widths = [max(map(len, column)) for column in columns]
    of_text = [index for index, column in enumerate(columns) if not _is_numeric(column)]
    room = max(WIDTH, shutil.get_terminal_size().columns) if sys.stdout.isatty() else WIDTH
    while of_text and sum(widths) + len(GAP) * (len(widths) - 1) > room:
        widest = max(of_text, key=widths.__getitem__)
        if widths[widest] <= SHORTEST_CUT_COLUMN:
            break
        widths[widest] -= 1
    return widths


def _is_numeric(column: Sequence[str]) -> bool:
    return all(cell.strip("0123456789.,+-%e ") == "" for cell in column[1:])


def _aligned(column: Sequence[str], width: int) -> list[str]:
    if _is_numeric(column):
        return [cell.rjust(width) for cell in column]
    return [_shortened(cell, width).ljust(width) for cell in column]


def _shortened(text: str, width: int) -> str:
    """Cut in the middle, since paths and numbered names differ at their ends."""
    if len(text) <= width:
        return text
    start = (width - 3) // 2
    return f"{text[:start]}...{text[start + 3 - width :]}"


def _wrapped(text: str) -> str:
    """An indented line is a command to copy or a board, and stays whole. So does a long path."""
    wrapper = textwrap.TextWrapper(WIDTH, break_long_words=False, break_on_hyphens=False)
    lines = map(printable, text.split("\n"))
    return "\n".join(line if line.startswith(" ") else wrapper.fill(line) for line in lines)


def _write(text: str, stream: TextIO) -> None:
    safe = "\n".join(map(printable, text.split("\n")))
    encoding = stream.encoding or "utf-8"
    print(safe.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
