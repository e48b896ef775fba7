"""The assignment's maze file: a hex digit a cell, an empty line, the entry, the exit, the path.

Writing follows the assignment to the letter. Reading also takes the footers that students'
programs really write, such as `(0, 0)`, `ENTRY=0,0` or `Exit: ['4', '4']`.
"""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from batch.files.decoding import decode_text, plain_spaces
from batch.files.errors import UserError
from batch.maze.maze import Maze
from batch.maze.spec import MAX_SIDE, Point, read_point, write_point

# The largest grid and its longest path, in UTF-16.
MAX_FILE_BYTES = 5 * MAX_SIDE * MAX_SIDE
MOST_FOOTER_LINES = 10_000

_DIGITS = b"0123456789abcdef"
_DIGIT_OF_MASK = bytes.maketrans(bytes(range(16)), _DIGITS)
_MASK_OF_DIGIT = bytes.maketrans(_DIGITS, bytes(range(16)))
_NOT_HEX = re.compile("[^0-9a-fA-F]")
_END_LABEL = re.compile(r"^(entry|exit|start|end)\b", re.IGNORECASE)
_PATH_PUNCTUATION = re.compile(r"""[\s,'"\[\]>-]""")
_STEPS = re.compile("[NESW]+")


class MalformedMazeError(UserError):
    """A text that holds no grid. The message gives the line and the cause."""


def format_maze(maze: Maze) -> str:
    digits = maze.walls.translate(_DIGIT_OF_MASK).decode()
    lines = [digits[start : start + maze.width] for start in range(0, len(digits), maze.width)]
    if maze.entry and maze.exit:
        lines += ["", write_point(maze.entry), write_point(maze.exit), maze.path or ""]
    return "\n".join(lines) + "\n"


def on_one_line(text: str) -> str:
    """A file's text for a CSV cell: `/` for each line end, and `%2F` and the like for the rest."""
    return quote(text, safe=" ,:=()[]'\n").replace("\n", "/")


def from_one_line(cell: str) -> str:
    return unquote(cell.replace("/", "\n"))


def read_maze_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise MalformedMazeError(f"the file is larger than any {MAX_SIDE}x{MAX_SIDE} maze")
    return decode_text(data)


def parse_maze(text: str) -> Maze:
    body = plain_spaces(text).lstrip()
    if not body:
        raise MalformedMazeError("line 1: the file is empty")
    first_number = text.count("\n") - body.count("\n") + 1
    lines = [line.strip() for line in body.split("\n", MAX_SIDE + MOST_FOOTER_LINES)]

    rows: list[str] = []
    for number, line in enumerate(lines, first_number):
        if not line or (rows and _NOT_HEX.search(line) and _read_end(line)):
            break
        if fault := _fault_of_row(line, rows):
            raise MalformedMazeError(f"line {number}: {fault}")
        rows.append(line)
    walls = "".join(rows).lower().encode().translate(_MASK_OF_DIGIT)
    footer = [line for line in lines[len(rows) :] if line and not line.startswith("#")]
    return Maze(len(rows[0]), len(rows), walls, *_read_footer(footer))


def _fault_of_row(row: str, earlier_rows: list[str]) -> str | None:
    if stray := _NOT_HEX.search(row):
        return f"{stray[0]!r} in column {stray.start() + 1} is not a hex digit"
    if len(row) > MAX_SIDE:
        return f"the row has {len(row)} cells, and the limit is {MAX_SIDE}"
    if len(earlier_rows) == MAX_SIDE:
        return f"the grid has more than {MAX_SIDE} rows, which is the limit"
    if earlier_rows and len(row) != len(earlier_rows[0]):
        return f"the row has {len(row)} cells, but the first has {len(earlier_rows[0])}"
    return None


def _read_footer(lines: list[str]) -> tuple[Point | None, Point | None, str | None]:
    ends = [_read_end(line) for line in lines[:2]]
    if lines and lines[0].lower().startswith("exit"):
        ends = [ends[1] if len(ends) == 2 else None, ends[0]]
    entry, exit = [*ends, None, None][:2]
    # A footer that leaves out an end has its path among the first two lines.
    rest = [line for line in lines[:2] if _read_steps(line)] + lines[2:]
    return entry, exit, _read_path(rest)


def _read_end(line: str) -> Point | None:
    return read_point(_END_LABEL.sub("", _after_label(line[:200].partition("#")[0])))


def _read_path(lines: list[str]) -> str | None:
    """The steps, which may be wrapped over lines; or else what stands in their place."""
    steps = "".join(map(_read_steps, lines))
    return steps or next(filter(None, map(_after_label, lines)), None)


def _read_steps(line: str) -> str:
    value = _after_label(line.partition("#")[0])
    last_word = value.rpartition(" ")[2]
    for candidate in _PATH_PUNCTUATION.sub("", value).upper(), last_word:
        if _STEPS.fullmatch(candidate):
            return candidate
    return ""


def _after_label(line: str) -> str:
    return line.rpartition(":")[2].rpartition("=")[2].strip()
