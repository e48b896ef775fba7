"""Reads JSON, wherever in it the levels are, and JSON Lines."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TextIO

from batch.sokoban.formats.datasets.fields import (
    BOARD_NAMES,
    TITLE_NAMES,
    fields_of,
    plain_name,
    value_at,
)
from batch.sokoban.formats.datasets.records import SAMPLE_RECORDS, Record, levels_of
from batch.sokoban.formats.datasets.values import is_board
from batch.sokoban.formats.level_file import PADDING, FormatError, LevelFile, NoLevelsError
from batch.sokoban.formats.raw_level import RawLevel
from batch.sokoban.formats.text.lines import Line

MAX_DOCUMENT = 100_000_000  # characters. It is held whole; JSON Lines has no such limit.
MAX_RECORD = 10_000_000
MAX_DEPTH = 50

_START = re.compile(r"""\s*(?:(?:\[\s*)*+(?:\{\s*["}]|(?<=[\[\s])"|\d+\s*,)|"[^"\n]*\\n)""")
_TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} deep"


def is_json(head: str) -> bool:
    return bool(_START.match(head)) or head.startswith("[" * MAX_DEPTH)


def read_json(file: LevelFile) -> Iterator[RawLevel]:
    if _is_json_lines(file.text):
        return levels_of(map(_record_on, _lines(file.text)), file)
    return levels_of(_Finder(file).records(_document(file)), file)


def _is_json_lines(text: TextIO) -> bool:
    """Whether one of the first two lines is a record, and both start alike."""
    lines = list(islice(_lines(text), 2))
    text.seek(0)
    if len(lines) < 2 or len(lines[0][1]) < 3:
        return False
    first, second = (not _record_on(line).fault for line in lines)
    return first or (second and lines[0][1][:2] == lines[1][1][:2])


def _lines(text: TextIO) -> Iterator[Line]:
    """The lines that are not blank. One that is too long is cut just past the limit."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD + 1), ""), 1):
        rest = line
        while len(rest) > MAX_RECORD and not rest.endswith("\n"):
            rest = text.readline(MAX_RECORD + 1)
        if line := line if len(line) > MAX_RECORD else line.strip(f" \t\r\n\ufeff{PADDING}"):
            yield number, line


def _record_on(line: Line) -> Record:
    number, text = line
    try:
        if len(text) <= MAX_RECORD:
            return Record(json.loads(text, strict=False), number)
        fault = f"the record is longer than {MAX_RECORD:,} characters"
    except (ValueError, RecursionError) as error:
        fault = _cause(error)
    return Record(None, number, fault=fault)


def _document(file: LevelFile) -> Any:
    text = file.text.read(MAX_DOCUMENT + 1)
    try:
        if len(text) <= MAX_DOCUMENT:
            return json.loads(text.rstrip(PADDING), strict=False)
        fault = f"the JSON is longer than {MAX_DOCUMENT:,} characters; save it as JSON Lines"
    except (ValueError, RecursionError) as error:
        where = f"line {error.lineno}: " if isinstance(error, json.JSONDecodeError) else ""
        fault = where + _cause(error)
    has_levels = '"##' in text and not re.search(r"^\s*##", text, re.MULTILINE)
    raise (FormatError if has_levels else NoLevelsError)(fault)


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"broken JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    return _TOO_DEEP if isinstance(error, RecursionError) else "broken JSON: a number is too long"


class _Finder:
    """Finds the records of a document: the items of each array or object that has boards."""

    def __init__(self, file: LevelFile) -> None:
        self._symbols = file.symbols
        self._field = tuple(file.options.field.split(".")) if file.options.field else None

    def records(self, document: Any) -> Iterator[Record]:
        found = self._below(document, "", 0)
        # Without records, the document's own fields are what a message can name.
        yield next(
            found, Record(document[0] if isinstance(document, list) and document else document)
        )
        yield from found

    def _below(self, value: Any, key: str, depth: int) -> Iterator[Record]:
        if depth > MAX_DEPTH:
            raise NoLevelsError(_TOO_DEEP)
        if self._is_record(value):
            yield Record(value, key=key)
        elif isinstance(value, list | dict):
            items = list(value.items()) if isinstance(value, dict) else [("", v) for v in value]
            model = next((v for _, v in items[:SAMPLE_RECORDS] if self._is_record(v)), None)
            for name, item in items:
                if model is not None and _is_sibling(name, item, model):
                    yield Record(item, key=name)
                elif isinstance(item, list | dict) or model is not None:
                    yield from self._below(item, name, depth + 1)

    def _is_record(self, value: Any) -> bool:
        if self._field:
            return value_at(value, self._field) is not None
        if not isinstance(value, dict):
            return is_board(value, self._symbols)
        boards = [field for field, inner in fields_of(value) if is_board(inner, self._symbols)]
        names = [plain_name(field[0]) for field in boards if len(field) == 1]
        if any(name in BOARD_NAMES for name in names):
            return True
        # Keys such as `1` and `level2` name levels, not fields.
        if not boards or any(char.isdigit() for field in boards for char in "".join(field)):
            return False
        has_title = any(plain_name(key) in TITLE_NAMES for key in value)
        return (len(boards) == 1 and len(value) > 1) or (has_title and len(names) == len(boards))


def _is_sibling(key: str, item: Any, model: Any) -> bool:
    """Whether an item beside a record is one too, even if broken, or else a note on them all."""
    if not key or key.isdigit():
        return True
    if isinstance(model, dict):
        return isinstance(item, dict) and 2 * len(item.keys() & model.keys()) > len(model)
    if isinstance(model, str):
        return isinstance(item, str) and "\n" in item
    return isinstance(item, list) and len(item) > 2 and "###" in str(item[0])
