"""Making and measuring mazes."""

from typing import TYPE_CHECKING

from batch.api.arguments import Names, PathLike, as_names, with_plain_arguments
from batch.api.running import rows_of
from batch.files.errors import UserError
from batch.jobs.maze.stats.job import MazeStatsJob, Sweep
from batch.maze import hex_file
from batch.maze.maze import ALGORITHMS, DEFAULT_ALGORITHM, DEFAULT_SEED, Maze, generate
from batch.maze.spec import DEFAULT_ENTRY, DEFAULT_HEIGHT, DEFAULT_WIDTH, MazeSpec, Point
from batch.records.maze_rows import MazeRow, Mode

if TYPE_CHECKING:
    import pandas as pd

format_maze = with_plain_arguments(hex_file.format_maze)


@with_plain_arguments
def generate_maze(
    seed: int = DEFAULT_SEED,
    *,
    width: int = DEFAULT_WIDTH,
    height: int = DEFAULT_HEIGHT,
    entry: Point = DEFAULT_ENTRY,
    exit: Point | None = None,
    mode: str = Mode.BRAIDED,
    algorithm: str = DEFAULT_ALGORITHM,
) -> Maze:
    """The maze that the `maze` command makes from this seed, with its shortest path."""
    return generate(MazeSpec.of(width, height, entry, exit), algorithm, _mode(mode), seed)


@with_plain_arguments
def maze_stats(
    seeds: int = Sweep.seeds,
    *,
    first_seed: int = Sweep.first_seed,
    width: int = DEFAULT_WIDTH,
    height: int = DEFAULT_HEIGHT,
    entry: Point = DEFAULT_ENTRY,
    exit: Point | None = None,
    mode: Names = Sweep.modes,
    algorithm: Names = DEFAULT_ALGORITHM,
    workers: int | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Run `maze-stats` and return its rows. Files are kept only if there is an `output`."""
    algorithms = ALGORITHMS if "all" in (named := as_names(algorithm)) else named
    specs, modes = (MazeSpec.of(width, height, entry, exit),), tuple(map(_mode, as_names(mode)))
    if not modes or not algorithms:
        raise UserError("name at least one mode and one algorithm")
    job = MazeStatsJob(Sweep(specs, algorithms, modes, seeds, first_seed))
    return rows_of(job, MazeRow, output, workers, resume, scheduler)


def _mode(name: str) -> Mode:
    if name not in tuple(Mode):
        raise UserError(f"there is no mode {name!r}; choose from {', '.join(Mode)}")
    return Mode(name)
