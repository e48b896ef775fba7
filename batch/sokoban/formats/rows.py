"""Tells whether one line of a text file is part of a board."""

import re
from enum import Enum, auto

from batch.sokoban.formats.raw_level import TOO_TALL, Row, make_row
from batch.sokoban.formats.runlength import ExpansionError, RunLengthError, expand
from batch.sokoban.level import MAX_SIDE, Level

BOARD_CHARACTERS = "# $.*@+-_pPbB\t"
_RUN_LENGTH_CHARACTERS = BOARD_CHARACTERS + "0123456789()|"
_FLOOR_CHARACTERS = "-_ \t"
_MOST_INDENTATION = 8

_PIECE = re.compile(r"[$.*@+pPbB]")
_NOTE = re.compile(r"\s*(;|::|[^\W\d][\w -]*:)")
_UNLIKE_RUN_LENGTH = re.compile(r"#.*( |(?<![0-9])[01](?![0-9]))")
_ROW_THEN_MORE = re.compile(r"#++[ $.*@+_-]++#")
_WORD = re.compile(r"[^\W_pPbB][^\W_]|[^\W_][^\W_pPbB]|[0-9]\.")


class Kind(Enum):
    BOARD = auto()  # one row, or several joined by `|`
    BETWEEN = auto()  # part of a board only between two rows: all floor, or with a stray character
    TEXT = auto()


Reading = tuple[Kind, list[Row]]
_TEXT: Reading = (Kind.TEXT, [])


def is_plain_row(text: str) -> bool:
    """Whether a line is a row as it stands: board characters only, with a wall among them."""
    return "#" in text and not text.strip(BOARD_CHARACTERS)


def read_line(line: int, text: str, after_run_length: bool) -> Reading:
    """Classify a line with nothing trailing, given whether its board has used counts so far."""
    if not text.strip(BOARD_CHARACTERS):
        if "#" in text:
            return Kind.BOARD, [make_row(line, text)]
        return _TEXT if text.strip(_FLOOR_CHARACTERS) else (Kind.BETWEEN, [Row(line, "", False)])
    if not text.strip(_RUN_LENGTH_CHARACTERS):
        # In a plain board, the digit of `#  5 $.#` is a slip and not a count.
        is_slip = "|" not in text and _UNLIKE_RUN_LENGTH.match(text.lstrip())
        if (after_run_length or not is_slip) and (reading := _read_run_length(line, text)):
            return reading
    if "#" not in text or _NOTE.match(text):
        return _TEXT
    if _is_damaged_board(text):
        return Kind.BOARD, _rows_or_fault(line, text)
    if _is_damaged_row(text.lstrip(_FLOOR_CHARACTERS)):
        return Kind.BETWEEN, [make_row(line, text)._replace(has_pieces=_shows_pieces(text))]
    return _TEXT


def _read_run_length(line: int, text: str) -> Reading | None:
    try:
        expanded = expand(text)
    except RunLengthError as error:
        is_board = "#" in text and (isinstance(error, ExpansionError) or _is_damaged_board(text))
        return (Kind.BOARD, [_refused(line, text, str(error))]) if is_board else None
    if "#" in expanded:
        return Kind.BOARD, _split_rows(line, expanded)
    if expanded.strip(_FLOOR_CHARACTERS + "|") or not expanded.strip(" \t|"):
        return None
    return Kind.BETWEEN, _split_rows(line, expanded)


def _rows_or_fault(line: int, text: str) -> list[Row]:
    try:
        return _split_rows(line, expand(text))
    except RunLengthError as error:
        return [_refused(line, text, str(error))]


def _split_rows(line: int, expanded: str) -> list[Row]:
    rows = expanded.removesuffix("|").split("|")
    if len(rows) > MAX_SIDE:
        return [_refused(line, expanded, TOO_TALL)]
    if len(rows) > 1:
        rows[0] = rows[0][_indentation(rows) :]
    return [make_row(line, row) for row in rows]


def _indentation(rows: list[str]) -> int:
    """How much of the space before a one-line board is not floor of its first row."""
    first, *others = rows
    length = len(first) - len(first.lstrip(" \t"))
    if not length or {*"-_"} & {*"".join(rows)}:
        return length
    # Floor may be written as spaces here, so the likeliest reading that is valid wins.
    tabs = first.rfind("\t", 0, length) + 1
    cuts = list(range(tabs, min(length, tabs + _MOST_INDENTATION) + 1))
    if not any(" " in row for row in others):
        cuts.insert(0, length)
    valid = (cut for cut in cuts if not Level.from_rows([first[cut:], *others]).defects)
    return next(valid, cuts[0])


def _refused(line: int, text: str, fault: str) -> Row:
    return Row(line, "", bool(_PIECE.search(text)), fault)


def _is_damaged_board(text: str) -> bool:
    """Whether a line is a whole board with a slip in it, such as `5#|#@X.#|5#`."""
    if "|" not in text:
        return False
    parts = text.removesuffix("|").split("|")
    is_row = ["#" in part and not part.strip(_RUN_LENGTH_CHARACTERS) for part in parts]
    return (is_row[0] or is_row[-1]) and sum(is_row) >= 2


def _is_damaged_row(text: str) -> bool:
    """Whether a line has a wall at each end, a row and then more, or a single stray character."""
    if _ROW_THEN_MORE.match(text):
        return True
    if text.rstrip(_FLOOR_CHARACTERS).endswith("#") and text.lstrip("0123456789").startswith("#"):
        return True
    strays = [char for char in text if char not in BOARD_CHARACTERS]
    return len(strays) == 1 and len(text) > 2 and (text.endswith("#") or bool({*"@$"} & {*text}))


def _shows_pieces(text: str) -> bool:
    """Tell a damaged row with pieces from the words of a banner, as in `# Made by Bob. #`."""
    if {*"@+"} & {*text} and {*"$*"} & {*text}:
        return True
    return bool(_PIECE.search(text)) and not _WORD.search(text)
