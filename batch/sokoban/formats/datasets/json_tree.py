"""Finds the records of a JSON document: the items of each array or object that has boards."""

import re
from collections.abc import Iterator
from typing import Any

from batch.sokoban.formats.datasets.fields import (
    BOARD_NAMES,
    TITLE_NAMES,
    fields_of,
    plain_name,
    value_at,
)
from batch.sokoban.formats.datasets.records import SAMPLE_RECORDS, Record
from batch.sokoban.formats.datasets.values import is_board
from batch.sokoban.formats.level_file import LevelFile, NoLevelsError

MAX_DEPTH = 50
TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} deep"

_NUMBERED = re.compile(r"\d$")


def records_in(document: Any, file: LevelFile) -> Iterator[Record]:
    """The records in order. With none, what should have been one, for a message to describe."""
    found = _records_below(document, "", file, depth=0)
    yield next(found, Record(document[0] if isinstance(document, list) and document else document))
    yield from found


def _records_below(value: Any, key: str, file: LevelFile, depth: int) -> Iterator[Record]:
    if depth > MAX_DEPTH:
        raise NoLevelsError(TOO_DEEP)
    if _is_record(value, file, in_array=depth > 0 and not key):
        yield Record(value, key=key)
    elif isinstance(value, list | dict):
        items = list(value.items()) if isinstance(value, dict) else [("", item) for item in value]
        records = (v for k, v in items[:SAMPLE_RECORDS] if _is_record(v, file, in_array=not k))
        model = next(records, None)
        for name, item in items:
            if model is not None and _is_sibling(name, item, model):
                yield Record(item, key=name)
            elif isinstance(item, list | dict) or model is not None:
                yield from _records_below(item, name, file, depth + 1)


def _is_record(value: Any, file: LevelFile, *, in_array: bool) -> bool:
    """Whether a value is one level, as opposed to several by name, or none."""
    if file.options.field:
        return value_at(value, tuple(file.options.field.split("."))) is not None
    if not isinstance(value, dict):
        return is_board(value, file.symbols)
    boards = [field for field, inner in fields_of(value) if is_board(inner, file.symbols)]
    own = [plain_name(field[0]) for field in boards if len(field) == 1]
    if any(name in BOARD_NAMES for name in own):
        return True
    # Keys such as `1` and `level2` name levels, not fields.
    if not boards or any(_NUMBERED.search(key) for field in boards for key in field):
        return False
    is_single = in_array or any(plain_name(key) in TITLE_NAMES for key in value)
    if len(boards) > 1:
        return is_single and len(own) == len(boards)
    return is_single or (bool(own) and len({type(inner) for inner in value.values()}) > 1)


def _is_sibling(key: str, item: Any, model: Any) -> bool:
    """Whether an item beside a record is one too, even if broken, or else a note on them all."""
    if not key or key.isdigit():
        return True
    if isinstance(model, dict):
        return isinstance(item, dict) and 2 * len(item.keys() & model.keys()) >= len(model)
    if isinstance(model, str):
        return isinstance(item, str) and ("\n" in item or "##" in item)
    return isinstance(item, list) and (not item or "##" in str(item[0]))
