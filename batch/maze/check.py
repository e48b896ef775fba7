"""Judge a maze as the assignment's official analyzer does, and check what that program does not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from batch.maze.core.braider import MAX_DEAD_ENDS, MIN_LOOPS
from batch.maze.core.forty_two import has_room_for_42
from batch.maze.core.grid import Grid
from batch.maze.core.metrics import MazeMetrics
from batch.maze.core.sides import ALL_WALLS
from batch.maze.core.violations import border_holes, incoherent_cells, open_block_centres
from batch.maze.maze import Maze
from batch.maze.path import follow_path
from batch.maze.spec import Point, write_point
from batch.records.maze_rows import Verdict

MOST_CELLS_NAMED = 8


class Thresholds(NamedTuple):
    """What a Pac-Man board needs. The defaults are the assignment's."""

    min_loops: int = MIN_LOOPS
    max_dead_ends: int = MAX_DEAD_ENDS


ASSIGNMENT = Thresholds()


class Problem(NamedTuple):
    message: str
    cells: Sequence[Point] = ()  # what a picture marks as faulty


@dataclass(frozen=True)
class Findings:
    verdict: Verdict
    real_dead_ends: list[Point]
    enclosed_dead_ends: list[Point]
    loops: int
    path_length: int | None  # of a shortest path, if the file's ends are joined
    problems: list[Problem]

    @property
    def bonus(self) -> bool:
        return self.verdict is Verdict.PAC_MAN and not self.real_dead_ends and not self.problems

    def describe_problems(self) -> str:
        return "; ".join(problem.message for problem in self.problems)


def check_maze(maze: Maze, thresholds: Thresholds = ASSIGNMENT) -> Findings:
    grid = maze.to_grid()
    metrics, path_length = explore(maze, grid)
    real = metrics.list_dead_ends(real=True)
    verdict, reasons = _verdict(grid, metrics, real, thresholds)
    problems = [
        *reasons,
        *_wall_problems(maze, grid),
        *_end_problems(maze, path_length),
        *path_problems(maze, path_length),
    ]
    enclosed = metrics.list_dead_ends(real=False)
    return Findings(verdict, real, enclosed, metrics.loops, path_length, problems)


def explore(maze: Maze, grid: Grid) -> tuple[MazeMetrics, int | None]:
    """The metrics of the entry's region, or else of the largest, and the shortest path's length."""
    metrics = MazeMetrics(grid)
    if not maze.contains(maze.entry):
        metrics.explore_largest_region()
        return metrics, None
    metrics.explore(grid.cell_at(*maze.entry))
    if maze.contains(maze.exit) and metrics.reaches(grid.cell_at(*maze.exit)):
        return metrics, metrics.distance_to(grid.cell_at(*maze.exit))
    return metrics, None


def _verdict(
    grid: Grid, metrics: MazeMetrics, real: list[Point], thresholds: Thresholds
) -> tuple[Verdict, list[Problem]]:
    """The analyzer's verdict, by its rules in its order, and the reasons for a bad one."""
    if cells := incoherent_cells(grid):
        return Verdict.INCOHERENT, [_at("neighbours disagree about a wall at", cells)]
    if metrics.cells == 1:
        return Verdict.DEGENERATE, [Problem("no passage leads from the first cell")]
    if cells := metrics.list_unreached_corridors():
        return Verdict.DISCONNECTED, [_at("unreachable corridors at", cells)]
    if metrics.loops == 0:
        return Verdict.PERFECT, []
    reasons = list(pac_man_problems(grid, metrics, real, thresholds))
    return Verdict.NOT_PAC_MAN if reasons else Verdict.PAC_MAN, reasons


def pac_man_problems(
    grid: Grid, metrics: MazeMetrics, real: list[Point], thresholds: Thresholds
) -> Iterator[Problem]:
    def unreached(columns: set[int], rows: set[int]) -> list[Point]:
        cells = product(sorted(columns), sorted(rows))
        return [cell for cell in cells if not metrics.reaches(grid.cell_at(*cell))]

    width, height = grid.width, grid.height
    if corners := unreached({0, width - 1}, {0, height - 1}):
        yield _at("a corner is closed at", corners)
    # An even side has two middles, and any one middle cell will do.
    columns, rows = {(width - 1) // 2, width // 2}, {(height - 1) // 2, height // 2}
    if len(centre := unreached(columns, rows)) == len(columns) * len(rows):
        yield _at("the centre is closed at", centre)
    if metrics.loops < thresholds.min_loops:
        yield Problem(f"too few loops: {metrics.loops}, where {thresholds.min_loops} are needed")
    if len(real) > thresholds.max_dead_ends:
        limit = thresholds.max_dead_ends
        yield Problem(f"too many real dead ends (the limit is {limit}) at {name_cells(real)}")


def _wall_problems(maze: Maze, grid: Grid) -> Iterator[Problem]:
    if holes := border_holes(grid):
        yield _at("hole in the border at", holes)
    if centres := open_block_centres(grid):
        yield _at("open 3x3 area centred on", centres)
    if has_room_for_42(maze.width, maze.height) and ALL_WALLS not in maze.walls:
        yield Problem("the 42 is missing: no cell is fully closed")


def _end_problems(maze: Maze, path_length: int | None) -> Iterator[Problem]:
    inside = []
    for name, point in ("entry", maze.entry), ("exit", maze.exit):
        if point is None:
            yield Problem(f"the footer gives no {name}")
        elif not maze.contains(point):
            yield Problem(f"the {name} {write_point(point)} is outside the grid")
        elif maze.walls_at(point) == ALL_WALLS:
            yield _at(f"the {name} is on a fully closed cell,", [point])
        else:
            inside.append(point)
    if len(inside) == 2 and path_length is None:
        yield _at("no way leads from the entry to the exit", inside[1:])
    if path_length == 0:
        yield _at("the entry and the exit are the same cell,", [maze.entry or (0, 0)])


def path_problems(maze: Maze, path_length: int | None) -> Iterator[Problem]:
    if not maze.path:
        yield Problem("the footer gives no path")
        return
    cells, fault = follow_path(maze)
    if not fault and cells and maze.exit and cells[-1] != maze.exit:
        end, exit = write_point(cells[-1]), write_point(maze.exit)
        fault = f"the path ends at {end}, not at the exit {exit}"
    if fault:
        hint = " (it fits if the footer means y,x)" if _fits_transposed(maze) else ""
        yield Problem(fault + hint, cells[-1:])
    elif path_length is not None and len(maze.path) > path_length:
        yield Problem(f"the path has {len(maze.path)} steps, but the shortest has {path_length}")


def _fits_transposed(maze: Maze) -> bool:
    """Whether the path is right but for the commonest mistake: a footer of row, column."""
    if not (maze.entry and maze.exit):
        return False
    cells, fault = follow_path(replace(maze, entry=maze.entry[::-1]))
    return not fault and cells[-1:] == [maze.exit[::-1]]


def _at(message: str, cells: Sequence[Point]) -> Problem:
    return Problem(f"{message} {name_cells(cells)}", cells)


def name_cells(cells: Sequence[Point]) -> str:
    named = " ".join(map(write_point, cells[:MOST_CELLS_NAMED]))
    more = len(cells) - MOST_CELLS_NAMED
    return f"{named} and {more} more" if more > 0 else named
