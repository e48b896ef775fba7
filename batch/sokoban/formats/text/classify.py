"""Tells whether one line of a text file is part of a board."""

import re
from enum import Enum, auto

from batch.sokoban.formats.rows import BOARD_CHARACTERS, TOO_TALL, Row, make_row
from batch.sokoban.formats.runlength import ExpansionError, RunLengthError, expand
from batch.sokoban.formats.shapes import is_comment
from batch.sokoban.formats.symbols import XSB, SymbolSet
from batch.sokoban.level import MAX_SIDE, Level

_RUN_LENGTH_MARKS = "0123456789()|"
_RUN_LENGTH_CHARACTERS = BOARD_CHARACTERS + _RUN_LENGTH_MARKS
_FLOOR_CHARACTERS = "-_ \t"
_MOST_INDENTATION = 8

NOTE = re.compile(r"\s*(;|::|[^\W\d][\w -]*:)")
_NO_ROW = re.compile(r"[^#@*_|-]*+")  # with none of these, a line needs no more thought
_PIECE = re.compile(r"[$.*@+pPbB]")
_UNLIKE_RUN_LENGTH = re.compile(r"#.*( |(?<![0-9])[01](?![0-9]))")
_ROW_THEN_MORE = re.compile(r"#++[ $.*@+_-]++#")
_WALL_WITH_A_SLIP = re.compile(r"\s*#+[^#\s\d|]#+")
_NUMBERS = re.compile(r"\s*\d\d?([\s,x]+\d\d?){0,3}")


class Kind(Enum):
    BOARD = auto()  # one row, or several joined by `|`
    BETWEEN = auto()  # part of a board only between two rows: no wall, or with a stray character
    TEXT = auto()


Reading = tuple[Kind, list[Row]]
_TEXT: Reading = (Kind.TEXT, [])


class LineClassifier:
    """Each line is judged by its `shape`, which is the line in XSB."""

    def __init__(self, symbols: SymbolSet) -> None:
        self._symbols = symbols
        self._has_digits = bool({*_RUN_LENGTH_MARKS} & symbols.characters)

    def read(self, line: int, text: str, after_run_length: bool) -> Reading:
        """Classify a line with nothing trailing, given whether its board has used counts so far."""
        symbols = self._symbols
        if symbols is XSB and _NO_ROW.fullmatch(text):
            return _TEXT
        shape = text if symbols is XSB else symbols.to_xsb(symbols.squares(text))
        if self._has_digits and _is_size_line(text, shape):
            return _TEXT
        if "#" in shape and not shape.strip(BOARD_CHARACTERS):
            return Kind.BOARD, [make_row(line, text, symbols)]
        if not shape.strip(_FLOOR_CHARACTERS):
            return Kind.BETWEEN, [Row(line, "", False, "", text)]
        if not self._has_digits and not shape.strip(_RUN_LENGTH_CHARACTERS):
            # In a plain board, the digit of `#  5 $.#` is a slip and not a count.
            is_slip = "|" not in shape and _UNLIKE_RUN_LENGTH.match(shape.lstrip())
            if (after_run_length or not is_slip) and (found := self._run_length(line, text, shape)):
                return found
        return _TEXT if NOTE.match(text) else self._irregular(line, text, shape)

    def _irregular(self, line: int, text: str, shape: str) -> Reading:
        if "#" not in shape:
            if not _is_row_without_walls(shape.strip(_FLOOR_CHARACTERS)):
                return _TEXT
        elif _is_damaged_board(shape):
            return Kind.BOARD, self._rows_or_fault(line, text, shape)
        elif not _is_damaged_row(shape.lstrip(_FLOOR_CHARACTERS)):
            return _TEXT
        row = make_row(line, text, self._symbols)
        if _WALL_WITH_A_SLIP.fullmatch(shape):
            return Kind.BOARD, [row._replace(has_pieces=False)]
        return Kind.BETWEEN, [row._replace(has_pieces=self._shows_pieces(row))]

    def _shows_pieces(self, row: Row) -> bool:
        """Tell a damaged row from a line of a comment, such as `# $ is a box #`, or of stars."""
        start, end = row.text.find("#"), row.text.rfind("#")
        if start < 0:
            return bool(row.text.strip("* \t"))
        inside = row.written[start:end] if start < end else row.written
        return not is_comment(inside.lstrip(self._symbols.roles["wall"]), self._symbols)

    def _run_length(self, line: int, text: str, shape: str) -> Reading | None:
        try:
            expanded = expand(text)
        except RunLengthError as error:
            is_board = "#" in shape and (
                isinstance(error, ExpansionError) or _is_damaged_board(shape)
            )
            return (Kind.BOARD, [_refused(line, shape, str(error))]) if is_board else None
        if "#" in shape:
            return Kind.BOARD, self._split_rows(line, expanded)
        squares = self._symbols.to_xsb(expanded).strip(_FLOOR_CHARACTERS + "|")
        if (squares and not _is_row_without_walls(squares)) or not expanded.strip(" \t|"):
            return None
        return Kind.BETWEEN, [
            r._replace(has_pieces=False) for r in self._split_rows(line, expanded)
        ]

    def _rows_or_fault(self, line: int, text: str, shape: str) -> list[Row]:
        try:
            return self._split_rows(line, text if self._has_digits else expand(text))
        except RunLengthError as error:
            return [_refused(line, shape, str(error))]

    def _split_rows(self, line: int, expanded: str) -> list[Row]:
        rows = expanded.removesuffix("|").split("|")
        if len(rows) > MAX_SIDE:
            return [_refused(line, self._symbols.to_xsb(expanded), TOO_TALL)]
        if len(rows) > 1:
            rows[0] = rows[0][_indentation(rows) :]
        return [make_row(line, row, self._symbols) for row in rows]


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


def _refused(line: int, shape: str, fault: str) -> Row:
    return Row(line, "", bool(_PIECE.search(shape)), fault)


def _is_size_line(text: str, shape: str) -> bool:
    """Where squares are digits, whether a line such as `10 8` is too short to be a row of them."""
    squares = shape.strip()
    is_row = len(squares) > 2 and squares[0] == squares[-1] == "#" and not re.search(r"\d\d", text)
    return bool(_NUMBERS.fullmatch(text)) and not is_row


def _is_row_without_walls(squares: str) -> bool:
    """SOK lets boxes on goals end a row. A row that has the player may have lost its walls."""
    if squares[0] == squares[-1] == "*":
        return not squares.strip(BOARD_CHARACTERS)
    strays = {*squares} - {*BOARD_CHARACTERS}
    return "@" in squares and "$" in squares and strays <= {squares[0], squares[-1]}


def _is_damaged_board(shape: str) -> bool:
    """Whether a line is a whole board with a slip in it, such as `5#|#@X.#|5#`."""
    if "|" not in shape:
        return False
    parts = shape.removesuffix("|").split("|")
    is_row = ["#" in part and not part.strip(_RUN_LENGTH_CHARACTERS) for part in parts]
    return (is_row[0] or is_row[-1]) and sum(is_row) >= 2


def _is_damaged_row(shape: str) -> bool:
    """Whether a line has a wall at each end, a row and then more, or a single stray character."""
    if _ROW_THEN_MORE.match(shape):
        return True
    squares = shape.strip(_FLOOR_CHARACTERS + ".")  # some sets draw the outside with dots
    if squares.endswith("#") and squares.lstrip("0123456789").startswith("#"):
        return True
    strays = [char for char in shape if char not in BOARD_CHARACTERS]
    return len(strays) == 1 and len(shape) > 2 and (shape.endswith("#") or bool({*"@$"} & {*shape}))
