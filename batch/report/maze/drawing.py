"""Mazes as pictures on the page."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from batch.files.errors import UserError
from batch.maze.check import ASSIGNMENT, Thresholds, check_maze
from batch.maze.maze import Maze
from batch.maze.pictures.board import Board, Mark, board_of
from batch.maze.pictures.svg import draw_svg
from batch.report.charts import Chart, svg_address

MOST_CELLS_DRAWN = 200 * 200
MOST_MAZES_DRAWN = 200


def check_size(width: int, height: int) -> None:
    if width * height > MOST_CELLS_DRAWN:
        raise UserError("it is too large for this page")


def address_of(board: Board) -> str:
    return svg_address(draw_svg([board]).encode())


def with_faults(maze: Maze, thresholds: Thresholds = ASSIGNMENT) -> str:
    """The address of a picture with dead ends and faults marked. The page has the words."""
    check_size(maze.width, maze.height)
    findings = check_maze(maze, thresholds)
    board = board_of(maze, findings.verdict, show_path=True, findings=findings)
    faults = board.marks[Mark.FAULT]
    ends = {  # which would hide a fault on their cell
        end: [cell for cell in board.marks[end] if cell not in faults]
        for end in (Mark.ENTRY, Mark.EXIT)
    }
    return address_of(replace(board, marks={**board.marks, **ends}, notes=()))


def those_that_fit(pictures: Iterable[Chart], most_bytes: int) -> list[Chart]:
    """The first pictures. One that there is no room for keeps only its words."""
    first = list(islice(pictures, MOST_MAZES_DRAWN))
    for picture in sorted(first, key=lambda picture: len(picture.address)):
        most_bytes -= len(picture.address)
        if most_bytes < 0:
            picture.address = ""
            picture.note += " Not drawn: the page is full."
    return first
