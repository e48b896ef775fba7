"""Paint a very large maze a row of pixels at a time, with a byte a pixel.

A shape for each wall would take a quarter of a minute at 2000x2000. Here a row's walls are one
integer with a byte a cell, `WALL` where closed, which `|` lays over the row's colours.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from PIL import Image, ImageColor

from batch.maze.core.sides import EAST_WALL, NORTH_WALL, SOUTH_WALL, WEST_WALL
from batch.maze.pictures.board import Board, Cells, Mark
from batch.maze.pictures.layout import (
    COLOURS,
    DARK,
    GREY,
    LETTER_WIDTH,
    PATH_BLUE,
    WHITE,
    lay_out,
    path_line,
)
from batch.maze.pictures.raster import paint, paint_on
from batch.maze.pictures.shapes import Pixels, Position, Scene, Shape, Text

WALL = 15  # the palette's last index, which has every bit of the others
TEXT_EDGES = ["#e3e4e7", "#c7c9cf", "#aaadb5", "#8e929d", "#717784", "#3a404e"]
PALETTE = [WHITE, *(COLOURS[mark] for mark in Mark), PATH_BLUE, GREY, *TEXT_EDGES, DARK]
ROWS_PER_STRIP = 64

_WALL_AT = {
    side: bytes(WALL if walls & side else 0 for walls in range(256))
    for side in (NORTH_WALL, EAST_WALL, SOUTH_WALL, WEST_WALL)
}


def paint_large(boards: Sequence[Board]) -> Image.Image:
    scene = lay_out(boards, draw_board=_board_pixels)
    shapes = (_smoothed(shape) if isinstance(shape, Text) else shape for shape in scene.shapes)
    return paint_on(_blank_image(scene.width, scene.height), shapes)


def _smoothed(text: Text) -> Pixels:
    """With a palette, Pillow would draw letters with no shades at their edges."""
    width, (x, y) = round((len(text.text) + 1) * text.size * LETTER_WIDTH), map(int, text.start)
    image = paint(Scene(width, text.size * 5 // 4, [text._replace(start=(0, text.size))]))
    indices = image.quantize(palette=_blank_image(1, 1), dither=Image.Dither.NONE)
    return Pixels((x, y - text.size), width, indices.tobytes())


def _blank_image(width: int, height: int) -> Image.Image:
    image = Image.new("P", (width, height))
    image.putpalette([part for colour in PALETTE for part in ImageColor.getrgb(colour)])
    return image


def _board_pixels(board: Board, origin: Position, cell: int) -> Iterator[Shape]:
    left, top = map(int, origin)
    rows = _pixel_rows(board, cell)
    for y in range(0, board.maze.height * cell + 1, ROWS_PER_STRIP):
        strip = list(islice(rows, ROWS_PER_STRIP))
        yield Pixels((left, top + y), len(strip[0]), b"".join(strip))
    if board.path:
        yield path_line(board, origin, cell)


def _pixel_rows(board: Board, cell: int) -> Iterator[bytes]:
    """A cell has its north and west walls, so one more row and column close the maze."""
    width, walls, colours = board.maze.width, board.maze.walls, _cell_colours(board)

    def pixels(first: int, others: int) -> bytes:
        row, rest = bytearray(cell * (width + 1)), others.to_bytes(width + 1, "little")
        row[::cell] = first.to_bytes(width + 1, "little")
        for x in range(1, cell):
            row[x::cell] = rest
        return bytes(row[: cell * width + 1])

    above, upright_above = b"", 0
    for start in range(0, len(walls) + 1, width):
        here = walls[start : start + width]
        colour = int.from_bytes(colours[start : start + width], "little")
        level = _closed(above, SOUTH_WALL) | _closed(here, NORTH_WALL)
        upright = _closed(here, WEST_WALL) | _closed(here, EAST_WALL) << 8
        corners = level | level << 8 | upright | upright_above
        yield pixels(colour | corners, colour | level)
        if here:
            yield from [pixels(colour | upright, colour)] * (cell - 1)
        above, upright_above = here, upright


def _closed(row: bytes, side: int) -> int:
    return int.from_bytes(row.translate(_WALL_AT[side]), "little")


def _cell_colours(board: Board) -> bytearray:
    """Each cell's index in the palette."""
    width = board.maze.width
    colours = bytearray(len(board.maze.walls))
    marks = [(PALETTE.index(COLOURS[mark]), board.marks.get(mark, ())) for mark in Mark]
    for index, cells in marks:
        if isinstance(cells, Cells):  # the real dead ends, which lie over no other mark
            tinted = int.from_bytes(cells.flags) * index | int.from_bytes(colours)
            colours[:] = tinted.to_bytes(len(colours))
        else:
            for x, y in cells:
                colours[y * width + x] = index
    return colours
