"""Shortening solutions."""

from typing import TYPE_CHECKING

from batch.api.arguments import Numbers, PathLike, Paths, as_numbers, as_paths, with_plain_arguments
from batch.api.running import rows_of, warn
from batch.files.errors import UserError
from batch.jobs.sokoban.optimize.job import OptimizeJob, OptimizeRequest
from batch.records.optimize_row import OptimizeRow
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.optimizing import Count
from batch.sokoban.rules import Blocked
from batch.sokoban.solving import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    import pandas as pd


@with_plain_arguments
def optimize(
    paths: Paths,
    objective: str = Count.PUSHES,
    *,
    moves_field: str | None = None,
    actions: str | None = None,
    blocked: str = Blocked.ILLEGAL,
    levels: Numbers | None = None,
    symbols: str | None = None,
    field: str | None = None,
    timeout: float = DEFAULT_LIMITS.seconds,
    memory: float = DEFAULT_LIMITS.memory_mb,
    workers: int | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Run `optimize` and return its rows. `objective` is the command's `--for`."""
    for name, value, choices in (("objective", objective, Count), ("blocked", blocked, Blocked)):
        if value not in list(choices):
            raise UserError(f"`{name}` is {' or '.join(choices)}, not {value!r}")
    request = OptimizeRequest(
        as_paths(paths),
        Count(objective),
        Limits(timeout, int(memory)),
        actions,
        Blocked(blocked),
        levels=as_numbers(levels),
        reading=ReadOptions(symbols, field, moves_field),
    )
    return rows_of(OptimizeJob(request, warn), OptimizeRow, output, workers, resume, scheduler)
