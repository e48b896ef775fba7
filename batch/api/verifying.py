"""Judging attempts."""

from typing import TYPE_CHECKING

from batch.api.arguments import Numbers, PathLike, Paths, as_numbers, as_paths, with_plain_arguments
from batch.api.running import rows_of, warn
from batch.files.errors import UserError
from batch.jobs.sokoban.verify.job import DEFAULT_SECONDS, VerifyJob, VerifyRequest
from batch.records.verify_rows import VerifyRow
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.rules import Blocked
from batch.sokoban.solving import DEFAULT_LIMITS

if TYPE_CHECKING:
    import pandas as pd


@with_plain_arguments
def verify(
    paths: Paths,
    *,
    moves_field: str | None = None,
    actions: str | None = None,
    blocked: str = Blocked.ILLEGAL,
    per_step: bool = False,
    levels: Numbers | None = None,
    symbols: str | None = None,
    field: str | None = None,
    timeout: float = DEFAULT_SECONDS,
    memory: float = DEFAULT_LIMITS.memory_mb,
    workers: int | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Run `verify` and return its rows. Files are kept only if there is an `output`."""
    if blocked not in list(Blocked):
        raise UserError(f"`blocked` is {' or '.join(Blocked)}, not {blocked!r}")
    if per_step and output is None:
        raise UserError("the steps are written beside the report, so name its `output`")
    request = VerifyRequest(
        as_paths(paths),
        actions,
        Blocked(blocked),
        per_step,
        timeout,
        int(memory),
        levels=as_numbers(levels),
        reading=ReadOptions(symbols, field, moves_field),
    )
    return rows_of(VerifyJob(request, warn), VerifyRow, output, workers, resume, scheduler)
