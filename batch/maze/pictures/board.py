"""A maze with its marks, title and caption: what every kind of drawing starts from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from batch.maze.check import Findings, check_maze, name_cells
from batch.maze.maze import Maze
from batch.maze.path import follow_path
from batch.maze.spec import Point

MOST_DEAD_ENDS_NAMED = 2


class Mark(Enum):
    """The value is the legend's label. On a cell with several marks, the last is on top."""

    FORTY_TWO = "the 42"
    REAL = "real dead end"
    ENCLOSED = "enclosed dead end"
    FAULT = "fault"
    ENTRY = "entry"
    EXIT = "exit"


@dataclass(frozen=True)
class Board:
    maze: Maze
    title: str
    caption: str
    marks: Mapping[Mark, Sequence[Point]]
    path: Sequence[Point] = ()
    notes: Sequence[str] = ()


def board_of(
    maze: Maze, title: str, *, show_path: bool = False, findings: Findings | None = None
) -> Board:
    """Mark a maze's dead ends, 42 and ends; given `findings`, its faults too."""
    problems = findings.problems if findings else []
    findings = findings or check_maze(maze)
    marks = {
        Mark.FORTY_TWO: maze.closed_cells(),
        Mark.REAL: findings.real_dead_ends,
        Mark.ENCLOSED: findings.enclosed_dead_ends,
        Mark.FAULT: [cell for problem in problems for cell in problem.cells],
        Mark.ENTRY: [maze.entry] if maze.contains(maze.entry) else [],
        Mark.EXIT: [maze.exit] if maze.contains(maze.exit) else [],
    }
    real = findings.real_dead_ends
    where = f" (at {name_cells(real)})" if 0 < len(real) <= MOST_DEAD_ENDS_NAMED else ""
    caption = (
        f"dead ends: {len(real)} real{where}, "
        f"{len(findings.enclosed_dead_ends)} enclosed; loops: {findings.loops}"
    )
    if findings.path_length is not None:
        caption += f"; path: {findings.path_length}"
    walked = follow_path(maze).cells if show_path else []
    path = walked if len(walked) > 1 else []
    return Board(maze, title, caption, marks, path, [problem.message for problem in problems])


def legend_of(boards: Sequence[Board]) -> list[Mark]:
    """The marks to explain. Real dead ends always are, since their absence is the point."""
    return [
        mark for mark in Mark if mark is Mark.REAL or any(board.marks.get(mark) for board in boards)
    ]
