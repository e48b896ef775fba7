"""Making a set of levels, and measuring one."""

from pathlib import Path
from typing import TYPE_CHECKING

from batch.api.arguments import Numbers, PathLike, Paths, as_numbers, as_paths, with_plain_arguments
from batch.api.running import rows_of, warn
from batch.files.paths import user_path
from batch.jobs.sokoban.make.job import MakeLevelsJob, MakeRequest, report_beside
from batch.jobs.sokoban.stats.job import LevelStatsJob, StatsRequest
from batch.jobs.sokoban.stats.task import STATS_LIMITS
from batch.records.level_row import LevelRow
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.generator.spec import LevelSpec, Range
from batch.sokoban.solving import Limits

if TYPE_CHECKING:
    import pandas as pd


@with_plain_arguments
def make_levels(
    count: int = MakeRequest.count,
    *,
    width: int = LevelSpec.width,
    height: int = LevelSpec.height,
    boxes: int = LevelSpec.boxes,
    pushes: Numbers | None = None,
    moves: Numbers | None = None,
    hardest: float | None = None,
    seed: int = MakeRequest.seed,
    exclude: Paths = (),
    measure: bool = False,
    symbols: str | None = None,
    workers: int | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Run `make-levels` and return its rows. Files are kept only if there is an `output`.

    A range is text such as "20-30" or "20-", a pair, a `range` or one number. A warning says if
    there are fewer levels than `count`.
    """
    spec = LevelSpec(
        width, height, boxes, _range(pushes, "pushes"), _range(moves, "moves"), hardest
    )
    file = _file(output)
    request = MakeRequest(spec, count, seed, as_paths(exclude), file, symbols, measure)
    job = MakeLevelsJob(request, warn)
    rows = rows_of(job, LevelRow, file and report_beside(file), workers, resume, scheduler)
    if shortfall := job.shortfall():
        warn(shortfall)
    return rows


@with_plain_arguments
def level_stats(
    paths: Paths = (),
    *,
    levels: Numbers | None = None,
    timeout: float = STATS_LIMITS.seconds,
    memory: float = STATS_LIMITS.memory_mb,
    max_states: int | None = STATS_LIMITS.max_states,
    sort: str | None = None,
    save: PathLike | None = None,
    symbols: str | None = None,
    field: str | None = None,
    workers: int | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
) -> "pd.DataFrame":
    """Run `level-stats` and return its rows. The report is kept only if there is an `output`."""
    limits, reading = Limits(timeout, int(memory), max_states), ReadOptions(symbols, field)
    request = StatsRequest(
        as_paths(paths), limits, sort, _file(save), levels=as_numbers(levels), reading=reading
    )
    return rows_of(LevelStatsJob(request, warn), LevelRow, output, workers, resume, scheduler)


def _range(counts: Numbers | None, name: str) -> Range | None:
    """Several numbers stand for the range from the first to the last."""
    text = as_numbers(counts)
    if text and "," in text:
        text = f"{text.partition(',')[0]}-{text.rpartition(',')[2]}"
    return Range.parse(text, f"--{name}")


def _file(given: PathLike | None) -> Path | None:
    return None if given is None else user_path(given)
