"""Runs a job for a caller: notices become warnings, and the report a DataFrame."""

import tempfile
import warnings
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any

from batch.api.arguments import PathLike
from batch.files.errors import UserError
from batch.runner.job import Job
from batch.runner.run import RunOptions, run

if TYPE_CHECKING:
    import pandas as pd


def rows_of(
    job: Job[Any, Any],
    row_type: type,
    output: PathLike | None,
    workers: int | None,
    resume: bool,
    scheduler: str | None,
) -> "pd.DataFrame":
    """Files are kept only if there is an `output`."""
    from batch.records.frames import read_frame

    if workers is not None and workers < 1:
        raise UserError(f"the number of workers must be at least 1, not {workers}")
    if resume and output is None:
        raise UserError("to resume a run, name its `output`")
    with ExitStack() as stack:
        output = output or Path(stack.enter_context(tempfile.TemporaryDirectory()), "rows.csv")
        result = run(job, RunOptions(Path(output), workers, resume, scheduler), on_notice=warn)
        return read_frame(result.report, row_type)


def warn(message: str) -> None:
    warnings.warn(message, stacklevel=1)
