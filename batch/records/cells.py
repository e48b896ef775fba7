"""Reads one cell of a report, as we wrote it or as a spreadsheet or pandas wrote it again."""

import re
from collections.abc import Callable
from enum import StrEnum
from functools import partial
from types import NoneType
from typing import Any, TypeVar, get_args

from batch.files.decoding import plain_spaces
from batch.records.escaping import printable, unescape_cell

LARGEST = 1e18
BLANKS = ("", "na", "n/a", "#n/a", "nan", "<na>", "null", "none")
THOUSANDS = re.compile("-?[1-9][0-9]{0,2}([.,' \u2019])[0-9]{3}(\\1[0-9]{3})*")
ZERO_FRACTION = re.compile(r"(-?[0-9]+)[.,]0*")
TRUTHS = {"true": True, "1": True, "verdadero": True, "false": False, "0": False, "falso": False}

Reader = Callable[[str], Any]
Number = TypeVar("Number", int, float)


def label(cell: str) -> str:
    """Text to show: on one line, and without the spaces round it."""
    return printable(unescape_cell(cell.strip()))


def integer(cell: str) -> int:
    """Any integer, exactly: a seed can be negative, or longer than a float holds."""
    if cell.isdecimal():
        return int(cell)
    cell = plain_spaces(label(cell)).strip()
    grouped, padded = THOUSANDS.fullmatch(cell), ZERO_FRACTION.fullmatch(cell)
    if grouped and padded:
        raise ValueError(f"could be {padded[1]} or {padded[1]}000; save it with plain digits")
    try:
        return int(cell.replace(grouped[1], "") if grouped else padded[1] if padded else cell)
    except ValueError:
        raise ValueError("is not a whole number") from None


def count(cell: str) -> int:
    # A spreadsheet shortens a large count to 1.23E+11.
    return _in_range(round(amount(cell)) if "e+" in cell.lower() else integer(cell))


def amount(cell: str) -> float:
    """A measure such as seconds. Of a point and a comma, the later is the decimal mark."""
    if "," in cell:
        grouping = "." if cell.rfind(",") > cell.rfind(".") else ","
        cell = "".join(cell.split()).replace(grouping, "").replace(",", ".")
    try:
        number = float(cell)
    except ValueError:
        raise ValueError("is not a number") from None
    return _in_range(number)


def _in_range(number: Number) -> Number:
    if not abs(number) < LARGEST:
        raise ValueError("is out of range")
    return number


def choice(kind: type[StrEnum], cell: str) -> StrEnum:
    try:
        return kind(cell.strip().lower())
    except ValueError:
        raise ValueError(f"is not one of {', '.join(kind)}") from None


def truth(cell: str) -> bool:
    try:
        return TRUTHS[cell.strip().lower()]
    except KeyError:
        raise ValueError("is neither true nor false") from None


def kind_of(hint: Any) -> Any:
    """`int` for both `int` and `int | None`."""
    return next((kind for kind in get_args(hint) if kind is not NoneType), hint)


def reader_for(name: str, hint: Any) -> Reader:
    """The function that reads this field of a row type."""
    kind = kind_of(hint)
    whole_number = integer if name.endswith("seed") else count  # a rounded seed is another seed
    readers: dict[type, Reader] = {
        str: unescape_cell,
        int: whole_number,
        float: amount,
        bool: truth,
    }
    read = readers.get(kind, partial(choice, kind))
    if NoneType not in get_args(hint):
        return read
    return lambda cell: None if cell.strip().lower() in BLANKS else read(cell)
