"""A run of `level-stats`: one row for each chosen level."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from batch.files.errors import UserError
from batch.jobs.sokoban.checks import check_limits
from batch.jobs.sokoban.level_export import LevelExport
from batch.jobs.sokoban.level_job import LevelInput, LevelJob, file_columns
from batch.jobs.sokoban.stats.repeats import Repeats
from batch.jobs.sokoban.stats.tally import MEASURES, Tally
from batch.jobs.sokoban.stats.task import SEARCHES, STATS_LIMITS, StatsTask, blank_row, stats_task
from batch.records.level_row import LEVEL_TABLE, LevelRow
from batch.records.status import Status
from batch.runner.job import Export, Failure
from batch.sokoban.solving import Limits

SORT_COLUMNS = (
    *MEASURES,
    *("pushes_at_least", "pushes_at_most", "moves_at_least", "moves_at_most"),
    *("auto_states", "backtracking_states", "boxes", "width", "height"),
)


@dataclass(frozen=True)
class StatsRequest(LevelInput):
    limits: Limits = STATS_LIMITS
    sort: str | None = None
    save: Path | None = None


class LevelStatsJob(LevelJob[StatsTask, LevelRow]):
    command = "level-stats"
    table = LEVEL_TABLE
    growing = ("timeout", "memory")

    def __init__(
        self, request: StatsRequest, on_notice: Callable[[str], None] | None = None
    ) -> None:
        limits = request.limits
        check_limits(limits)
        _check_sort(request)
        self._sort = request.sort
        self._saved = request.save and LevelExport(request.save)
        super().__init__(request, on_notice)
        self.tally, self.repeats = Tally(), Repeats()
        self.work = partial(stats_task, limits)
        self.seconds, self.memory_mb = SEARCHES * limits.seconds, limits.memory_mb
        self.settings |= {
            "timeout": limits.seconds,
            "memory": limits.memory_mb,
            "max_states": limits.max_states,
        }

    def tasks(self) -> Iterator[StatsTask]:
        for level in self.levels():
            path = self.files.given_paths[level.collection]
            yield StatsTask(self.repeats.mark(blank_row(level), path), level.rows)

    def failed(self, task: StatsTask, failure: Failure) -> list[LevelRow]:
        return [task.blank._replace(status=failure.status, detail=failure.detail)]

    def key(self, row: LevelRow) -> str:
        return row.level_id

    def reuse(
        self, task: StatsTask, earlier: Callable[[str], LevelRow | None]
    ) -> list[LevelRow] | None:
        blank = task.blank
        row = None if blank.status is Status.INVALID else earlier(blank.level_id)
        if row is None:
            return None
        repeats: dict[str, Any] = {
            "repeats_collection": blank.repeats_collection,
            "repeats_level": blank.repeats_level,
        }
        return [row._replace(**file_columns(blank) | repeats)]

    def outdated(self, row: LevelRow, earlier_settings: Mapping[str, Any]) -> bool:
        has_grown = any(self.settings[name] > earlier_settings[name] for name in self.growing)
        is_open = row.status is not Status.UNSOLVABLE and None in (row.pushes, row.moves)
        return row.status is Status.INVALID or (has_grown and is_open)

    def observe(self, rows: list[LevelRow]) -> None:
        for row in rows:
            self.tally.add(row)

    def exports(self, report: Path) -> list[Export]:
        return [self._saved.export(self._rows_to_save)] if self._saved else []

    def _rows_to_save(self, report: Path) -> list[LevelRow]:
        rows = [row for row in self.table.read(report) if row.shape_id and not row.repeats_level]
        return sorted(rows, key=partial(_rank, self._sort)) if self._sort else rows


def _rank(column: str, row: LevelRow) -> tuple[bool, bool, int]:
    """Levels with no value come after those with one, by their bound; unsolvable ones last."""
    value = getattr(row, column)
    bound = getattr(row, f"{column}_at_least", row.pushes_at_least) or 0
    return row.status is Status.UNSOLVABLE, value is None, bound if value is None else value


def _check_sort(request: StatsRequest) -> None:
    if request.sort is None:
        return
    if request.sort not in SORT_COLUMNS:
        raise UserError(f"cannot sort by {request.sort!r}; choose from {', '.join(SORT_COLUMNS)}")
    if request.save is None:
        raise UserError("--sort orders the levels that --save writes; add --save FILE")
