"""Reads Parquet, in small batches and only the columns that are needed."""

from collections.abc import Iterator
from importlib.util import find_spec
from itertools import islice
from typing import Any

from batch.sokoban.formats.datasets.records import SAMPLE_RECORDS, Record, Schema
from batch.sokoban.formats.level_file import FormatError, LevelFile, NoLevelsError
from batch.sokoban.formats.raw_level import RawLevel

BATCH_RECORDS = 256
_BUFFER = 1 << 16


def is_parquet(head: str) -> bool:
    return head.startswith("PAR1") and not head[4:5].isprintable()


def read_parquet(file: LevelFile) -> Iterator[RawLevel]:
    if not find_spec("pyarrow"):
        raise NoLevelsError(
            "to read Parquet, install the extra: pip install 'puzzle-batch[parquet]'"
        )
    import pyarrow  # type: ignore[import-untyped]
    from pyarrow.parquet import ParquetFile  # type: ignore[import-untyped]

    try:
        table = ParquetFile(file.text.buffer, buffer_size=_BUFFER, pre_buffer=False)
        schema = Schema(list(islice(_records(table, None), SAMPLE_RECORDS)), file)
        needed = {field[0] for field in (schema.board, schema.moves, *schema.titles) if field}
        yield from map(schema.level_of, _records(table, sorted(needed)))
    except (pyarrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise FormatError(f"the Parquet file is damaged: {str(error).splitlines()[0]}") from error


def _records(table: Any, columns: list[str] | None) -> Iterator[Record]:
    for batch in table.iter_batches(BATCH_RECORDS, columns=columns, use_threads=False):
        yield from map(Record, batch.to_pylist())
