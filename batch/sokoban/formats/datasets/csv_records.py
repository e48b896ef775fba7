"""Reads CSV with a board in a cell, which includes our own reports."""

import re
from collections.abc import Iterator
from itertools import chain, groupby

from batch.files.csv_file import HEADER_WITHIN_LINES, SEPARATORS, CsvFile
from batch.records.escaping import unescape_cell
from batch.sokoban.formats.datasets.fields import BOARD_NAMES, MOVES_NAMES, TITLE_NAMES
from batch.sokoban.formats.datasets.records import Record, levels_of
from batch.sokoban.formats.datasets.values import board_rows, is_board
from batch.sokoban.formats.level_file import LevelFile, NoLevelsError
from batch.sokoban.formats.raw_level import RawLevel
from batch.sokoban.level import Attempt

# A cell in quotes that is an array or has more lines. The quote comes first, for speed.
_QUOTED_BOARD = re.compile(rf'"(?<![^\r\n {SEPARATORS}]")(\[|[^"\r\n]*+[\r\n][^"]*+")')
_BETWEEN_ROWS = ("|", "#/", "\\n", "',", "],")
_QUOTED = re.compile(r'"[^"]*"')
_LEVEL_ID = re.compile(r"L[0-9a-f]{16}")


def is_csv(head: str) -> bool:
    """Whether some cell could be a board, on several lines or on one."""
    if head.rstrip("\0").count("\0") > 1:
        return False
    lines = head.split("\n", HEADER_WITHIN_LINES + 1)[: HEADER_WITHIN_LINES + 1]
    with_cells = (line for line in lines if "," in line or ";" in line or "\t" in line)
    return bool(_QUOTED_BOARD.search(head)) or any(map(_may_have_a_board, with_cells))


def _may_have_a_board(line: str) -> bool:
    return "level_id" in line or any(line.count(mark) > 1 for mark in _BETWEEN_ROWS)


def read_csv(file: LevelFile) -> Iterator[RawLevel]:
    table = _RecordFile(file)
    records = table.records()
    first = next(records, None)
    if first is None or _is_plain_text(table, first):
        return iter(())
    records = chain([first], records)
    if _is_report(first):
        if file.is_in_folder:
            raise NoLevelsError("it is a report; name it to read its levels")
        has_named_field = file.options.field or file.options.moves_field
        if "board" in table.columns and "level" in table.columns and not has_named_field:
            return _report_levels(records, file)
    return levels_of(records, file)


class _RecordFile(CsvFile):
    """A CSV file whose columns may have any names or none, and whose broken rows stop nothing."""

    def __init__(self, file: LevelFile) -> None:
        known = {*BOARD_NAMES, *MOVES_NAMES, *TITLE_NAMES, file.options.field or "board"}
        super().__init__("", file.text, known)
        if known.isdisjoint(self.columns):
            unquoted = _QUOTED.sub("", file.head).partition("\n")[0]
            self._separator = max(",;\t", key=unquoted.count)
            self.header_line = 0
            cells = next(self.unchecked_rows(), (0, []))[1]
            if any(is_board(cell, file.symbols) for cell in cells):
                self.columns = [str(number) for number in range(1, len(cells) + 1)]
            else:
                self.header_line, self.columns = 1, [cell.strip() for cell in cells]

    def records(self) -> Iterator[Record]:
        """A row with broken quotes is one broken record, however many lines it has."""
        width, after_broken_quotes = len(self.columns), False
        for line, cells in self.unchecked_rows():
            values = dict(zip(self.columns, map(unescape_cell, cells), strict=False))
            if len(cells) >= width and not "".join(cells[width:]).strip():
                after_broken_quotes = False
                if cells[:width] != self.columns:  # two files may have been joined
                    yield Record(values, line)
            elif not after_broken_quotes and not "".join(cells).startswith("```"):
                after_broken_quotes = not cells
                fault = f"the header has {width} cells, and this row {len(cells)}"
                yield Record(values, line, fault=fault if cells else "its quotes do not pair up")


def _is_plain_text(table: CsvFile, first: Record) -> bool:
    """One column with a line for each cell is a list of boards, which may have titles."""
    cells = [cell for cell in first.value.values() if cell.strip()]
    names = [name for name in table.columns if name]
    return len(names if table.header_line else cells) < 2 and not any(
        "\n" in cell or cell.startswith("[") for cell in cells
    )


def _is_report(record: Record) -> bool:
    """Other data sets have a `level_id` too, but not one like ours."""
    row = record.value
    has_our_id = bool(_LEVEL_ID.fullmatch(row.get("level_id", "").strip()))
    return has_our_id or row.keys() >= {"collection", "level", "title", "status", "level_id"}


def _report_levels(records: Iterator[Record], file: LevelFile) -> Iterator[RawLevel]:
    """A report has a row for each solver or attempt, and those of one level come together."""
    for _, group in groupby(records, key=_level_key):
        rows = list(group)
        first = rows[0]
        attempts = tuple(filter(None, map(_attempt, rows))) if file.options.attempts else ()
        try:
            if first.fault or not first.value["board"].strip():
                raise ValueError(first.fault or "the report has no board for this level")
            level = RawLevel(board_rows(first.value["board"], first.line, file.symbols))
        except ValueError as error:
            level = RawLevel.broken(first.line, str(error))
        yield level._replace(title=first.value.get("title", ""), attempts=attempts)


def _level_key(record: Record) -> list[str]:
    return [record.value.get(name) for name in ("collection", "level", "board")]


def _attempt(record: Record) -> Attempt | None:
    row = record.value
    moves = row.get("solution", "").strip()
    if not moves and row.get("status", "").strip() != "solved":
        return None
    return Attempt(row.get("attempt") or row.get("solver") or "solution", moves, record.line)
