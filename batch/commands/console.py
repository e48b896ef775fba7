"""Prints words and tables, so that no text of a user's is taken for an escape code."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from batch.records.escaping import printable

_before_notices: list[Callable[[], None]] = []


def say(text: str = "") -> None:
    """Print a result, on standard output."""
    _write(text, sys.stdout)


def notice(text: str) -> None:
    """Print a remark or an error, on standard error."""
    for make_room in _before_notices:
        make_room()
    _write(text, sys.stderr)


@contextmanager
def before_notices(make_room: Callable[[], None]) -> Iterator[None]:
    """Within the block, call this before each notice: a progress bar has to clear its line."""
    _before_notices.append(make_room)
    try:
        yield
    finally:
        _before_notices.remove(make_room)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print aligned columns: numbers to the right, text to the left."""
    body = [["" if value is None else printable(str(value)) for value in row] for row in rows]
    columns = [_aligned(column) for column in zip(header, *body, strict=True)]
    for cells in zip(*columns, strict=True):
        say("  ".join(cells).rstrip())


def _aligned(column: Sequence[str]) -> list[str]:
    width = max(map(len, column))
    numeric = all(cell.strip("0123456789.,+-%e ") == "" for cell in column[1:])
    return [cell.rjust(width) if numeric else cell.ljust(width) for cell in column]


def _write(text: str, stream: TextIO) -> None:
    safe = "\n".join(map(printable, text.split("\n")))
    encoding = stream.encoding or "utf-8"
    print(safe.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
