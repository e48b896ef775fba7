"""The Python API, for notebooks and scripts. docs/api.md shows each name in use.

A request that cannot be met raises `UserError`, with the message that the command would print.
What a command prints as a notice is a warning here.
"""

from batch.installation import health

# Before anything compiled is imported.
if _problem := health.fatal_problem():
    raise ImportError(_problem)

import os
import tempfile
import warnings
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from batch.files.errors import UserError
from batch.jobs.maze.stats.job import MazeStatsJob, Sweep
from batch.jobs.sokoban.checks import DEFAULT_SOLVER, check_limits, check_solver
from batch.jobs.sokoban.level_job import default_paths
from batch.jobs.sokoban.solve.job import SolveJob, SolveRequest
from batch.maze import maze as mazes
from batch.maze.hex_file import format_maze
from batch.maze.maze import DEFAULT_ALGORITHM, DEFAULT_SEED, Maze
from batch.maze.spec import DEFAULT_ENTRY, DEFAULT_HEIGHT, DEFAULT_WIDTH, MazeSpec, Point
from batch.records.maze_rows import MazeRow, Mode
from batch.records.solve_row import SolveRow
from batch.records.status import Status
from batch.runner.job import Job
from batch.runner.run import RunOptions, run
from batch.sokoban import solving
from batch.sokoban.formats import reading
from batch.sokoban.formats.reading import parse_levels
from batch.sokoban.game import Game, Hint
from batch.sokoban.level import Level
from batch.sokoban.solving import DEFAULT_LIMITS, Limits, Outcome

if TYPE_CHECKING:
    import pandas as pd

__all__ = [
    "Game",
    "Hint",
    "Level",
    "Maze",
    "Outcome",
    "Status",
    "UserError",
    "format_maze",
    "generate_maze",
    "maze_stats",
    "parse_levels",
    "read_levels",
    "solve",
    "solve_all",
]

_PathLike = str | os.PathLike[str]

if _notice := health.slowness_notice():
    warnings.warn(_notice, stacklevel=2)


def read_levels(paths: _PathLike | Iterable[_PathLike] = ()) -> list[Level]:
    """The levels in files or folders, invalid ones included; by default, those of `solve-all`."""
    return list(reading.read_levels(_paths(paths) or default_paths(), on_notice=_warn))


def solve(
    level: Level,
    solver: str = DEFAULT_SOLVER,
    *,
    timeout: float = DEFAULT_LIMITS.seconds,
    memory: int = DEFAULT_LIMITS.memory_mb,
    max_states: int | None = None,
) -> Outcome:
    """Solve one level in this process. `timeout` is in seconds and `memory` in MB."""
    limits = Limits(timeout, memory, max_states)
    check_solver(solver)
    check_limits(limits)
    if level.defects:
        return Outcome(Status.INVALID, detail=level.detail)
    return solving.solve(level.rows, solver, limits)


def solve_all(
    paths: _PathLike | Iterable[_PathLike] = (),
    solver: str | Iterable[str] = DEFAULT_SOLVER,
    *,
    levels: str | Iterable[int] | None = None,
    timeout: float = DEFAULT_LIMITS.seconds,
    memory: int = DEFAULT_LIMITS.memory_mb,
    max_states: int | None = None,
    workers: int | None = None,
    output: _PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Run `solve-all` and return its rows. Files are kept only if there is an `output`."""
    chosen = levels if isinstance(levels, str | None) else ",".join(map(str, levels))
    limits = Limits(timeout, memory, max_states)
    job = SolveJob(SolveRequest(_paths(paths), _names(solver), limits, levels=chosen), _warn)
    return _rows_of(job, SolveRow, output, workers, resume, scheduler)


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
    return mazes.generate(MazeSpec.of(width, height, entry, exit), algorithm, _mode(mode), seed)


def maze_stats(
    seeds: int = Sweep.seeds,
    *,
    first_seed: int = Sweep.first_seed,
    width: int = DEFAULT_WIDTH,
    height: int = DEFAULT_HEIGHT,
    entry: Point = DEFAULT_ENTRY,
    exit: Point | None = None,
    mode: str | Iterable[str] = Sweep.modes,
    algorithm: str | Iterable[str] = DEFAULT_ALGORITHM,
    workers: int | None = None,
    output: _PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Run `maze-stats` and return its rows. Files are kept only if there is an `output`."""
    algorithms = mazes.ALGORITHMS if "all" in (named := _names(algorithm)) else named
    specs, modes = (MazeSpec.of(width, height, entry, exit),), tuple(map(_mode, _names(mode)))
    if not modes or not algorithms:
        raise UserError("name at least one mode and one algorithm")
    job = MazeStatsJob(Sweep(specs, algorithms, modes, seeds, first_seed))
    return _rows_of(job, MazeRow, output, workers, resume, scheduler)


def _rows_of(
    job: Job[Any, Any],
    row_type: type,
    output: _PathLike | None,
    workers: int | None,
    resume: bool,
    scheduler: str | None,
) -> "pd.DataFrame":
    from batch.records.frames import read_frame

    if workers is not None and workers < 1:
        raise UserError(f"the number of workers must be at least 1, not {workers}")
    if resume and output is None:
        raise UserError("to resume a run, name its `output`")
    with ExitStack() as stack:
        output = output or Path(stack.enter_context(tempfile.TemporaryDirectory()), "rows.csv")
        result = run(job, RunOptions(Path(output), workers, resume, scheduler), on_notice=_warn)
        return read_frame(result.report, row_type)


def _paths(paths: _PathLike | Iterable[_PathLike]) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else list(map(Path, paths))


def _names(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)


def _mode(name: str) -> Mode:
    if name not in tuple(Mode):
        raise UserError(f"there is no mode {name!r}; choose from {', '.join(Mode)}")
    return Mode(name)


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=1)
