"""Keeps users' text from acting as a formula in a spreadsheet or as a command to a terminal."""

import re

FORMULA_STARTS = ("=", "+", "-", "@")

_SPACING = re.compile("[\t\n\r\u2028\u2029]")
# Control codes, marks that reorder a line, and the undecodable bytes of a file name.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""The text on one line, with each control code spelled out, as in `\x1b`."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda code: ascii(code[0])[1:-1], _SPACING.sub(" ", text))


def escape_cell(text: str) -> str:
    """The text as a CSV cell: printable, and with a `'` before what would be a formula."""
    text = printable(text)
    return f"'{text}" if _looks_like_formula(text) else text


def unescape_cell(cell: str) -> str:
    """The cell without the `'` that `escape_cell` gave it."""
    return cell.removeprefix("'") if _looks_like_formula(cell) else cell


def _looks_like_formula(text: str) -> bool:
    # Looking past quotes keeps escaping reversible for text that itself starts with `'=`.
    return text.lstrip("'").startswith(FORMULA_STARTS)
