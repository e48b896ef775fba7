"""Testing whole A-Maze-ing programs."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from batch.api.arguments import PathLike, Paths, as_paths, with_plain_arguments
from batch.api.running import rows_of, warn
from batch.files.errors import UserError
from batch.jobs.maze.grade.job import MazeGradeJob
from batch.jobs.maze.grade.submission import GradeSettings
from batch.records.grade_row import GradeRow

if TYPE_CHECKING:
    import pandas as pd


@with_plain_arguments
def maze_grade(
    paths: Paths,
    *,
    seeds: int = GradeSettings.seeds,
    command: str = GradeSettings.command,
    seed_key: str | None = None,
    timeout: float = GradeSettings.seconds,
    workers: int | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Run `maze-grade` and return its rows. Files are kept only if there is an `output`.

    The programs are not sandboxed.
    """
    if resume and output is None:
        raise UserError("to resume a run, name its `output`")
    settings = GradeSettings(seeds, command, seed_key, timeout)
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(output or Path(scratch, "rows.csv"))
        job = MazeGradeJob(as_paths(paths), settings, report, warn)
        return rows_of(job, GradeRow, report, workers, resume, scheduler)
