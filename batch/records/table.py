"""Turns rows, which are named tuples, into CSV text and back."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from types import NoneType
from typing import Any, Generic, TypeVar, get_args, get_type_hints

from batch.files.decoding import open_text
from batch.files.errors import UserError
from batch.files.writing import save
from batch.records.escaping import escape_cell, unescape_cell

Row = TypeVar("Row", bound=tuple[Any, ...])

LONGEST_CELL = 2**31 - 1  # a backtracking solution passes the csv module's default limit
ROWS_PER_WRITE = 1000


class Table(Generic[Row]):
    """The CSV form of one row type: a header, then exactly one line a row.

    A field is an int, float, bool, str or StrEnum; None is an empty cell.
    """

    def __init__(self, row_type: type[Row]) -> None:
        hints = get_type_hints(row_type)
        self.columns = tuple(hints)
        self.header = ",".join(self.columns) + "\n"
        self._make_row: Callable[..., Row] = row_type
        self._parsers = [_parser(hint) for hint in hints.values()]
        self._formatters = {
            position: _FORMATTERS[kind]
            for position, kind in enumerate(map(_kind, hints.values()))
            if kind in _FORMATTERS
        }

    def encode(self, rows: Iterable[Sequence[Any]]) -> str:
        """The lines of these rows."""
        columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
        if not columns:
            return ""
        for position, formatter in self._formatters.items():
            columns[position] = map(formatter, columns[position])
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(zip(*columns, strict=True))
        return text.getvalue()

    def decode(self, line: str, separator: str = ",") -> Row:
        """The row of one line; a ValueError says what is wrong with it."""
        cells = _split(line, separator)
        if len(cells) != len(self.columns):
            raise ValueError(f"{len(cells)} cells instead of {len(self.columns)}")
        values = []
        try:
            for parse, cell in zip(self._parsers, cells, strict=True):
                values.append(parse(cell))
        except ValueError:
            raise ValueError(f"{self.columns[len(values)]} cannot be {cell[:40]!r}") from None
        return self._make_row(*values)

    def lines(self, rows: Iterable[Row]) -> Iterator[str]:
        """The text of a whole file, in pieces."""
        remaining = iter(rows)
        pieces = iter(lambda: self.encode(islice(remaining, ROWS_PER_WRITE)), "")
        return chain([self.header], pieces)

    def write(self, path: Path, rows: Iterable[Row]) -> Path:
        """Save a whole file, and say where: beside `path` if that cannot be replaced."""
        return save(path, self.lines(rows))

    def read(self, path: Path, *, skip_damaged: bool = False) -> Iterator[Row]:
        """Stream a file's rows, even after a spreadsheet has saved it again.

        `skip_damaged` is for a file whose writer may have died in the middle of a line.
        """
        with open_text(path) as file:
            separator = self._separator(path, file.readline())
            for number, line in enumerate(file, start=2):
                if not line.strip(",; \t\n") or (skip_damaged and not line.endswith("\n")):
                    continue
                try:
                    yield self.decode(line, separator)
                except ValueError as error:
                    if not skip_damaged:
                        raise UserError(f"{path}, line {number}: {error}") from error

    def _separator(self, path: Path, first_line: str) -> str:
        separator = max(",;\t", key=first_line.count)
        names = tuple(name.strip(' "\n').lower() for name in first_line.split(separator))
        if names == self.columns:
            return separator
        if missing := [name for name in self.columns if name not in names]:
            fault = f"it lacks the columns {', '.join(missing)}"
        elif added := [name or "one with no name" for name in names if name not in self.columns]:
            fault = f"it has columns that were added later: {', '.join(added)[:200]}"
        else:
            fault = f"its columns should be in the order {', '.join(self.columns)}"
        raise UserError(f"{path}, line 1: {fault}")


def _split(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line.removesuffix("\n").split(separator)
    csv.field_size_limit(LONGEST_CELL)
    try:
        return next(csv.reader([line], delimiter=separator))
    except csv.Error as error:
        raise ValueError(str(error)) from error


def _kind(hint: Any) -> Any:
    """`int` for both `int` and `int | None`."""
    return next((kind for kind in get_args(hint) if kind is not NoneType), hint)


def _parser(hint: Any) -> Callable[[str], Any]:
    kind = _kind(hint)
    parse: Callable[[str], Any] = _PARSERS.get(kind, kind)
    if NoneType in get_args(hint):
        return lambda cell: parse(cell) if cell else None
    return parse


def _parse_int(cell: str) -> int:
    try:
        return int(cell)
    except ValueError:  # pandas writes `12.0` in a column that has empty cells
        return int(cell.removesuffix(".0").removesuffix(",0"))


def _parse_float(cell: str) -> float:
    return float(cell.replace(",", "."))


def _parse_bool(cell: str) -> bool:
    if cell.lower() not in ("true", "false"):
        raise ValueError(f"{cell!r} is neither true nor false")
    return cell.lower() == "true"


def _format_text(text: str | None) -> str:
    return escape_cell(text) if text else ""


def _format_bool(truth: bool | None) -> str:
    return "" if truth is None else str(truth).lower()


_PARSERS: dict[type, Callable[[str], Any]] = {
    int: _parse_int,
    float: _parse_float,
    bool: _parse_bool,
    str: unescape_cell,
}
_FORMATTERS: dict[type, Callable[[Any], str]] = {str: _format_text, bool: _format_bool}
