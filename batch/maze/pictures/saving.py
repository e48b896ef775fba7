"""Boards as the content of a PNG or an SVG file."""

import io
import re
from collections.abc import Sequence
from pathlib import Path

from batch.files.errors import UserError
from batch.files.outputs import FileKind, opens_with
from batch.maze.pictures.bitmap import paint_large
from batch.maze.pictures.board import Board
from batch.maze.pictures.layout import lay_out
from batch.maze.pictures.raster import paint
from batch.maze.pictures.svg import draw_svg

MOST_CELLS_AS_SHAPES = 400 * 400

PNG = FileKind("a PNG picture", opens_with(b"\x89PNG"))
SVG = FileKind("an SVG picture", opens_with(re.compile(rb"(?s)(?=\s*<).*<svg")))


def picture_kind(path: Path) -> FileKind:
    if kind := {".png": PNG, ".svg": SVG}.get(path.suffix.lower()):
        return kind
    raise UserError(f"cannot draw {path}: a picture's name ends in .png or .svg")


def picture_bytes(boards: Sequence[Board], kind: FileKind) -> bytes:
    if kind is SVG:
        return draw_svg(boards).encode()
    file = io.BytesIO()
    if len(boards[0].maze.walls) <= MOST_CELLS_AS_SHAPES:
        paint(lay_out(boards)).save(file, "PNG")
    else:
        # The default compression takes seconds.
        paint_large(boards).save(file, "PNG", compress_level=1)
    return file.getvalue()
