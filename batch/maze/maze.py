"""A finished maze as plain data, and the making of one from a seed."""

import re
from dataclasses import dataclass
from typing import TypeGuard

from batch.files.errors import UserError
from batch.maze.core.generator import CARVERS, Generator
from batch.maze.core.grid import Grid
from batch.maze.core.metrics import MazeMetrics
from batch.maze.core.sides import ALL_WALLS
from batch.maze.spec import MazeSpec, Point
from batch.records.maze_rows import Mode

ALGORITHMS = tuple(CARVERS)
DEFAULT_ALGORITHM = "backtracker"
DEFAULT_SEED = 42

_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # by side


@dataclass(frozen=True, repr=False)
class Maze:
    """What a hex file holds. One that was read from a file may lack its ends, or be unsound."""

    width: int
    height: int
    walls: bytes  # a mask of closed walls for each cell, in reading order: N=1, E=2, S=4, W=8
    entry: Point | None = None
    exit: Point | None = None
    path: str | None = None

    def __repr__(self) -> str:
        return f"<Maze {self.width}x{self.height} from {self.entry} to {self.exit}>"

    def contains(self, point: Point | None) -> TypeGuard[Point]:
        return point is not None and 0 <= point[0] < self.width and 0 <= point[1] < self.height

    def walls_at(self, point: Point) -> int:
        return self.walls[point[1] * self.width + point[0]]

    def closed_cells(self) -> list[Point]:
        """The cells with all four walls, which is all that a file says of its 42."""
        closed = (found.start() for found in re.finditer(bytes([ALL_WALLS]), self.walls))
        return [(index % self.width, index // self.width) for index in closed]

    def to_grid(self) -> Grid:
        grid = Grid(self.width, self.height)
        grid.load(self.walls)
        return grid


def neighbour(point: Point, side: int) -> Point:
    return point[0] + _STEPS[side][0], point[1] + _STEPS[side][1]


def check_algorithm(name: str) -> None:
    if name not in ALGORITHMS:
        raise UserError(f"there is no algorithm {name!r}; choose from {', '.join(ALGORITHMS)}")


def run_generator(spec: MazeSpec, algorithm: str, mode: Mode, seed: int) -> Generator:
    """A generator that has just made this maze. `UserError` if the request is impossible."""
    check_algorithm(algorithm)
    spec.check([mode])
    generator = Generator(algorithm, spec.width, spec.height, spec.entry)
    generator.carve(seed)
    if mode == Mode.BRAIDED:
        generator.braid()
    return generator


def generate(
    spec: MazeSpec,
    algorithm: str = DEFAULT_ALGORITHM,
    mode: Mode = Mode.BRAIDED,
    seed: int = DEFAULT_SEED,
) -> Maze:
    """The maze of this seed, with its shortest path."""
    grid = run_generator(spec, algorithm, mode, seed).grid
    metrics = MazeMetrics(grid)
    metrics.explore(grid.cell_at(*spec.entry))
    path = metrics.path_to(grid.cell_at(*spec.exit))
    return Maze(spec.width, spec.height, grid.unframed(grid.walls), spec.entry, spec.exit, path)
