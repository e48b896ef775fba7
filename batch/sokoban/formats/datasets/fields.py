"""Finds which field of a data set's records has the board, which the moves, and which the title."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from batch.sokoban.formats.datasets.values import (
    board_rows,
    is_board,
    is_numbers,
    spells_moves,
    unwrapped,
)
from batch.sokoban.formats.level_file import NO_LEVEL, FormatError, LevelFile, NoLevelsError
from batch.sokoban.formats.raw_level import RawLevel
from batch.sokoban.formats.set_choice import valid_levels
from batch.sokoban.formats.symbols import SYMBOL_SETS

BOARD_NAMES = ("board", "puzzle", "xsb", "rows", "grid", "level", "map", "layout")
MOVES_NAMES = (
    "solution", "solutions", "moves", "actions", "lurd", "plan", "attempt", "attempts", "answer",
    "prediction", "response", "completion", "output",
)  # fmt: skip
TITLE_NAMES = (
    "id", "level_id", "puzzle_id", "task_id", "uid", "uuid", "name", "level_name", "title", "key",
    "level", "number", "index", "idx", "seed",
)  # fmt: skip
MAX_FIELD_DEPTH = 8
_MOST_FIELDS_SHOWN = 12

# The keys that lead to a value. A record that is itself the board has no keys.
Field = tuple[str, ...]


def value_at(record: Any, field: Field) -> Any:
    """None where a record lacks the field."""
    for key in field:
        record = unwrapped(record)
        if isinstance(record, dict):
            record = record.get(key)
        elif isinstance(record, list) and key.isdecimal() and int(key) < len(record):
            record = record[int(key)]
        else:
            return None
    return record


def fields_of(record: Any, above: Field = ()) -> Iterator[tuple[Field, Any]]:
    """Each field of a record and of the objects in it, with its value."""
    inner = unwrapped(record)
    if not isinstance(inner, dict):
        yield above, record
    elif len(above) < MAX_FIELD_DEPTH:
        for key, value in inner.items():
            yield from fields_of(value, (*above, key))


def plain_name(name: str) -> str:
    """`level_id` for `Level ID` and `levelId`."""
    return re.sub(r"[\s-]+|(?<=[a-z])(?=[A-Z])", "_", name.strip()).lower()


def board_field(sample: Sequence[Any], file: LevelFile) -> Field:
    columns = _columns(sample)
    if file.options.field:
        return _named(file.options.field, sample, NoLevelsError, "--field")
    found = [field for field, values in columns.items() if _holds_boards(field, values, file)]
    if not found:
        hint = "" if file.is_in_folder else "; if a field has boards, name it with --field"
        raise NoLevelsError(NO_LEVEL + hint)
    if len(found) > 1:
        found = _without_copies({field: _levels_in(columns[field], file) for field in found})
    return _only(found, "a board", "--field")


def moves_field(sample: Sequence[Any], file: LevelFile, board: Field) -> Field | None:
    if file.options.moves_field:
        return _named(file.options.moves_field, sample, FormatError, "--moves-field")
    columns = {f: values for f, values in _columns(sample).items() if f and f != board}
    named = [field for field in columns if plain_name(field[-1]) in MOVES_NAMES]
    spelled = [
        field
        for field, values in columns.items()
        if plain_name(field[-1]) not in TITLE_NAMES and _mostly(spells_moves, values)
    ]
    # Numbers are moves only by their field's name, and a number named `moves` is a count.
    texts = [f for f in named if any(isinstance(value, str | list) for value in columns[f])]
    counts = [f for f in texts if plain_name(f[-1]) == "moves" and _mostly(_is_count, columns[f])]
    numbered = [f for f in texts if f not in counts and _mostly(is_numbers, columns[f])]
    found = spelled + numbered or [field for field in texts if field not in counts]
    return _only(found, "moves", "--moves-field") if found else None


def title_fields(sample: Sequence[Any], board: Field) -> list[Field]:
    """The fields that name a record, best first: those beside the board or above it."""
    beside = [f for f in _columns(sample) if f and f != board and f[:-1] == board[: len(f) - 1]]
    names = {field: plain_name(field[-1]) for field in sorted(beside, key=len)}
    known = [field for name in TITLE_NAMES for field in names if names[field] == name]
    return known + [field for field in names if names[field].endswith(("_id", "_name"))]


def _columns(sample: Sequence[Any]) -> dict[Field, list[Any]]:
    """The values of each field that are not empty."""
    columns: dict[Field, list[Any]] = {}
    for record in sample:
        for field, value in fields_of(record):
            columns.setdefault(field, []).extend([] if value in (None, "", []) else [value])
    return columns


def _named(name: str, sample: Sequence[Any], error: type[FormatError], option: str) -> Field:
    fields = [field for field in _columns(sample) if field]
    for same in str, plain_name:
        for field in fields:
            if same(".".join(field)) == same(name):
                return field
    field = tuple(name.split("."))
    if any(value_at(record, field) is not None for record in sample):
        return field
    shown = ", ".join(".".join(field)[:40] for field in fields[:_MOST_FIELDS_SHOWN]) or "none"
    raise error(f"{option} {name}: no record has that field; the fields are {shown}")


def _holds_boards(field: Field, values: list[Any], file: LevelFile) -> bool:
    if field and plain_name(field[-1]) in BOARD_NAMES:
        return any(is_board(value, file.symbols) for value in values)
    return _mostly(lambda value: is_board(value, file.symbols), values)


def _levels_in(values: list[Any], file: LevelFile) -> frozenset[str]:
    """The ids of the first valid levels among some values, in whatever symbols."""
    boards = [value for value in values[:5] if is_board(value, file.symbols)]
    sample = [RawLevel(board_rows(value, 0, file.symbols)) for value in boards]
    sets = (file.symbols, *SYMBOL_SETS.values())
    return frozenset(level_id for each in sets for _, level_id in valid_levels(sample, each))


def _without_copies(levels: dict[Field, frozenset[str]]) -> list[Field]:
    """The fields with levels of their own, unlike the board in a second form or a layer of it."""
    kept: list[Field] = []
    for field in sorted(levels, key=lambda field: -len(levels[field])):
        if levels[field] and not any(levels[field] <= levels[other] for other in kept):
            kept.append(field)
    return kept or list(levels)


def _only(fields: list[Field], content: str, option: str) -> Field:
    if len(fields) > 1:
        options = " or ".join(f"{option} {'.'.join(f)[:40]}" for f in fields[:_MOST_FIELDS_SHOWN])
        raise FormatError(f"several fields have {content}; choose with {options}")
    return fields[0]


def _mostly(test: Callable[[Any], bool], values: list[Any]) -> bool:
    return 2 * sum(map(test, values)) >= len(values) > 0


def _is_count(value: Any) -> bool:
    return str(value).strip().isdigit()
