"""Prints words and tables, so that no text of a user's is taken for an escape code."""

import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from batch.records.text import printable


def say(text: str = "") -> None:
    """Print a result, on standard output."""
    _write(text, sys.stdout)


def notice(text: str) -> None:
    """Print a remark or an error, on standard error."""
    _write(text, sys.stderr)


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
