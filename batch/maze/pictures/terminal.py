"""Draw boards as text. Every mark has its own two characters, so colour is only a help."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from batch.maze.core.sides import EAST_WALL, NORTH_WALL, SOUTH_WALL, WEST_WALL
from batch.maze.maze import Maze
from batch.maze.pictures.board import Board, Mark, legend_of

GUTTER = 3

# A junction's character, by the mask of its arms: up=1, right=2, down=4, left=8.
BOX_JUNCTIONS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"
ASCII_JUNCTIONS = " +++++++++++++++"


class CellStyle(NamedTuple):
    text: str
    colour: str = ""  # the parameters of an ANSI colour code


STYLES = {
    Mark.FORTY_TWO: CellStyle("##", "38;5;240;48;5;246"),
    Mark.REAL: CellStyle("!!", "38;5;16;48;5;208"),
    Mark.ENCLOSED: CellStyle("()", "38;5;16;48;5;226"),
    Mark.FAULT: CellStyle("??", "38;5;16;48;5;51"),
    Mark.ENTRY: CellStyle("IN", "38;5;231;48;5;164"),
    Mark.EXIT: CellStyle("EX", "38;5;231;48;5;160"),
}
PATH = CellStyle("..", "1;38;5;33")


def columns_needed(maze: Maze) -> int:
    return 3 * maze.width + 1


def draw_text(boards: Sequence[Board], *, columns: int, colour: bool, unicode: bool) -> str:
    """The boards, side by side if `columns` allows, and a legend."""
    widths = [max(columns_needed(b.maze), len(b.title), len(b.caption)) for b in boards]
    blocks = [
        [
            board.title.ljust(width),
            *(
                line + " " * (width - columns_needed(board.maze))
                for line in _grid_lines(board, colour, unicode)
            ),
            board.caption.ljust(width),
        ]
        for board, width in zip(boards, widths, strict=True)
    ]
    if sum(widths) + GUTTER * (len(boards) - 1) <= columns:
        lines = [(" " * GUTTER).join(row) for row in zip_longest(*blocks, fillvalue="")] + [""]
    else:
        lines = [line for block in blocks for line in [*block, ""]]
    legend = [f"{_coloured(STYLES[mark], colour)} {mark.value}" for mark in legend_of(boards)]
    if any(board.path for board in boards):
        legend.append(f"{_coloured(PATH, colour)} path")
    return "\n".join(line.rstrip() for line in [*lines, "  ".join(legend)])


def _coloured(style: CellStyle, colour: bool) -> str:
    return f"\x1b[{style.colour}m{style.text}\x1b[0m" if colour else style.text


def _half_of(style: CellStyle, colour: bool) -> str:
    return _coloured(style._replace(text=style.text[0]), colour)


def _grid_lines(board: Board, colour: bool, unicode: bool) -> Iterator[str]:
    maze = board.maze
    junctions, horizontal, vertical = (
        (BOX_JUNCTIONS, "──", "│") if unicode else (ASCII_JUNCTIONS, "--", "|")
    )
    cells = dict.fromkeys(board.path, _coloured(PATH, colour))
    for mark in Mark:
        cells |= dict.fromkeys(board.marks.get(mark, ()), _coloured(STYLES[mark], colour))
    # An end that is a real dead end too, as a corner often is, shows half of each: `E!`.
    for end in Mark.ENTRY, Mark.EXIT:
        for cell in set(board.marks.get(end, ())) & set(board.marks.get(Mark.REAL, ())):
            cells[cell] = _half_of(STYLES[end], colour) + _half_of(STYLES[Mark.REAL], colour)
    # The path also fills the gaps between its cells, each named by the cell below or right of it.
    gaps_above = {max(a, b) for a, b in pairwise(board.path) if a[0] == b[0]}
    gaps_left = {max(a, b) for a, b in pairwise(board.path) if a[1] == b[1]}
    dot = _half_of(PATH, colour)

    def has(x: int, y: int, wall: int) -> bool:
        return maze.contains((x, y)) and bool(maze.walls_at((x, y)) & wall)

    def above(x: int, y: int) -> bool:
        return has(x, y, NORTH_WALL) or has(x, y - 1, SOUTH_WALL)

    def left(x: int, y: int) -> bool:
        return has(x, y, WEST_WALL) or has(x - 1, y, EAST_WALL)

    for y in range(maze.height + 1):
        top, middle = [], []
        for x in range(maze.width + 1):
            arms = left(x, y - 1) | above(x, y) << 1 | left(x, y) << 2 | above(x - 1, y) << 3
            top.append(junctions[arms])
            middle.append(vertical if left(x, y) else dot if (x, y) in gaps_left else " ")
            if x < maze.width:
                top.append(horizontal if above(x, y) else 2 * dot if (x, y) in gaps_above else "  ")
                middle.append(cells.get((x, y), "  "))
        yield "".join(top)
        if y < maze.height:
            yield "".join(middle)
