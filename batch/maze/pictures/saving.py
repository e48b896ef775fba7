"""Save boards as a PNG or an SVG, by the file's ending."""

from collections.abc import Sequence
from pathlib import Path

from batch.files.errors import UserError
from batch.files.writing import replacing_bytes
from batch.maze.pictures.board import Board
from batch.maze.pictures.layout import lay_out
from batch.maze.pictures.raster import paint
from batch.maze.pictures.svg import draw_svg


def check_picture_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg"):
        raise UserError(f"cannot draw {path}: a picture's name ends in .png or .svg")


def save_picture(boards: Sequence[Board], path: Path) -> None:
    with replacing_bytes(path) as file:
        if path.suffix.lower() == ".svg":
            file.write(draw_svg(boards).encode())
        else:
            paint(lay_out(boards)).save(file, "PNG")
