"""A CSV file read into a DataFrame, whatever separator and encoding it was saved with.

`pandas.read_csv` would pad a short row and guess at `1.234`; this names the line instead.
"""

import csv
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import islice
from operator import itemgetter
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from batch.files.errors import UserError
from batch.records.table import LONGEST_CELL
from batch.report.cells import text

SEPARATORS = ",;\t|"
HEADER_WITHIN_LINES = 20
LONGEST_HEADER = 10_000
ROWS_PER_CHUNK = 500  # larger chunks measured slower

# A column's name -> the function that reads one of its cells, and its dtype.
Readers = Mapping[str, tuple[Callable[[str], Any], type]]


class Sheet:
    """An open CSV file. Its header is the early line that names the most `known` columns."""

    def __init__(self, path: Path, file: TextIO, known: Collection[str]) -> None:
        csv.field_size_limit(LONGEST_CELL)
        self.path, self._file = path, file
        head = [file.readline(LONGEST_HEADER) for _ in range(HEADER_WITHIN_LINES)]
        self._header_line, self._separator, self.columns = max(
            (
                (number, separator, [_column_name(cell) for cell in line.split(separator)])
                for number, line in enumerate(head, start=1)
                for separator in SEPARATORS
            ),
            key=lambda candidate: sum(name in known for name in candidate[2]),
        )
        while self.columns and not self.columns[-1]:
            self.columns.pop()

    def read(self, readers: Readers) -> pd.DataFrame:
        """These columns of every row, and the `line` on which each row starts."""
        for name in readers:
            if self.columns.count(name) > 1:
                raise self._fault(self._header_line, f"there are two columns named {name}")
        parts: dict[str, list[NDArray[Any]]] = {name: [] for name in ("line", *readers)}
        for lines, rows in self._chunks():
            parts["line"].append(np.array(lines, dtype=int))
            for name, (read, dtype) in readers.items():
                parts[name].append(self._column(name, read, dtype, lines, rows))
        whole = ((name, np.concatenate(parts.pop(name))) for name in list(parts))
        return pd.DataFrame({name: pd.Series(array, dtype=array.dtype) for name, array in whole})

    def rows_at(self, lines: Iterable[int]) -> Iterator[tuple[int, dict[str, str]]]:
        """All the cells of the rows on these lines, so `read` can leave bulky columns on disk."""
        self._file.seek(0)
        passed = 0
        for line in sorted(lines):
            reader = self._reader(islice(self._file, line - passed - 1, None))
            yield line, dict(zip(self.columns, map(text, next(reader)), strict=False))
            passed = line - 1 + reader.line_num

    def _reader(self, lines: Iterable[str]) -> Any:
        return csv.reader(lines, delimiter=self._separator, skipinitialspace=True, strict=True)

    def _chunks(self) -> Iterator[tuple[list[int], list[list[str]]]]:
        self._file.seek(0)
        reader = self._reader(islice(self._file, self._header_line, None))
        width, first_name = len(self.columns), self.columns[0]
        lines: list[int] = []
        rows: list[list[str]] = []
        line = self._header_line + 1
        try:
            for cells in reader:
                is_plain = len(cells) == width and cells[0] not in ("", first_name)
                if is_plain or self._is_a_row(line, cells):
                    lines.append(line)
                    rows.append(cells)
                    if len(rows) == ROWS_PER_CHUNK:
                        yield lines, rows
                        lines, rows = [], []
                line = self._header_line + reader.line_num + 1
        except csv.Error as error:
            raise self._fault(line, f"its quotes do not pair up ({error})") from None
        yield lines, rows

    def _is_a_row(self, line: int, cells: list[str]) -> bool:
        """False for an empty row, and for the second header of two files joined together."""
        width = len(self.columns)
        if not "".join(cells).strip("\x1a \t\xa0") or cells[:width] == self.columns:
            return False
        if len(cells) < width or "".join(cells[width:]).strip():
            raise self._fault(line, f"the header has {width} cells, and this row {len(cells)}")
        return True

    def _column(
        self,
        name: str,
        read: Callable[[str], Any],
        dtype: type,
        lines: list[int],
        rows: list[list[str]],
    ) -> NDArray[Any]:
        cells = list(map(itemgetter(self.columns.index(name)), rows))
        values = dict.fromkeys(cells)  # most columns repeat a few values: read each once
        for cell in values:
            try:
                values[cell] = read(cell)
            except ValueError as error:
                cause = f"{name} {cell[:40]!r} {error}" if cell.strip() else f"{name} is empty"
                raise self._fault(lines[cells.index(cell)], cause) from None
        return np.fromiter(map(values.__getitem__, cells), dtype, len(cells))

    def _fault(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.path}, line {line}: {cause}")


def _column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().strip('"').strip().lower())
