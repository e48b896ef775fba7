"""Measures one level. This is what a worker imports."""

from dataclasses import replace
from typing import NamedTuple

from batch.jobs.sokoban.level_job import level_columns
from batch.jobs.sokoban.stats.findings import Findings
from batch.records.level_row import LevelRow
from batch.records.status import Status
from batch.runner.job import Progress
from batch.sokoban.level import Level
from batch.sokoban.measures import Shape
from batch.sokoban.solving import Limits

# The time is for each of a level's searches. The states are for `auto` and `backtracking`.
STATS_LIMITS = Limits(seconds=5, max_states=100_000)
SEARCHES = 4


class StatsTask(NamedTuple):
    blank: LevelRow  # says which level this is; for an invalid level it is the whole answer
    board_rows: tuple[str, ...]


def stats_task(limits: Limits, task: StatsTask, _progress: Progress) -> list[LevelRow]:
    if task.blank.status is Status.INVALID:
        return [task.blank]
    findings = Findings(task.board_rows)
    findings.count_states(limits)
    for measure in ("pushes", "moves"):
        findings.prove(measure, replace(limits, max_states=None))
    return [findings.fill(task.blank)]


def blank_row(level: Level) -> LevelRow:
    """The columns that need no search."""
    if level.defects:
        return LevelRow(**level_columns(level), status=Status.INVALID, detail=level.detail)
    shape = Shape(level.rows)
    return LevelRow(
        **level_columns(level),
        status=Status.ERROR,
        floor_squares=shape.floor_squares,
        dead_squares=shape.dead_squares(),
        shape_id=shape.shape_id(),
    )
