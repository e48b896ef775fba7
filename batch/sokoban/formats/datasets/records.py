"""Turns the records of a data set into levels, whichever container they came from."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from batch.sokoban.formats.datasets import fields
from batch.sokoban.formats.datasets.fields import Field, value_at
from batch.sokoban.formats.datasets.values import board_rows, moves_texts
from batch.sokoban.formats.level_file import LevelFile
from batch.sokoban.formats.raw_level import RawLevel
from batch.sokoban.level import Attempt

SAMPLE_RECORDS = 50


class Record(NamedTuple):
    value: Any  # an object, or the board itself
    line: int = 0
    key: str = ""  # what its container calls it
    fault: str = ""


class Schema:
    """Where the records of one file have what, going by the first of them."""

    def __init__(self, sample: Sequence[Record], file: LevelFile) -> None:
        values = [record.value for record in sample if not record.fault]
        self._file = file
        self.board = fields.board_field(values, file)
        self.titles = fields.title_fields(values, self.board)
        self.moves = fields.moves_field(values, file, self.board) if file.options.attempts else None

    def level_of(self, record: Record) -> RawLevel:
        """A broken record gives an invalid level."""
        titles = (value_at(record.value, field) for field in self.titles)
        title = next(filter(None, map(_as_title, titles)), record.key)
        board = value_at(record.value, self.board)
        attempts = () if self.moves is None else _attempts(record, self.moves)
        try:
            if record.fault or board in (None, "", []):
                raise ValueError(
                    record.fault or f"the record has no {'.'.join(self.board) or 'board'}"
                )
            return RawLevel(board_rows(board, record.line, self._file.symbols), title, attempts)
        except ValueError as error:
            return RawLevel.broken(record.line, str(error), title)._replace(attempts=attempts)


def levels_of(records: Iterable[Record], file: LevelFile) -> Iterator[RawLevel]:
    records = iter(records)
    sample = list(islice(records, SAMPLE_RECORDS))
    return map(Schema(sample, file).level_of, chain(sample, records))


def _as_title(value: Any) -> str:
    if isinstance(value, float):  # pandas writes the ids of a column with gaps as `1.0` and NaN
        return "" if math.isnan(value) else str(value).removesuffix(".0")
    return str(value).strip() if isinstance(value, str | int) else ""


def _attempts(record: Record, field: Field) -> tuple[Attempt, ...]:
    name, texts = ".".join(field), moves_texts(value_at(record.value, field))
    if len(texts) == 1:
        return (Attempt(name, texts[0], record.line),)
    return tuple(Attempt(f"{name}.{index}", text, record.line) for index, text in enumerate(texts))
