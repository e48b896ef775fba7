"""A run of `verify`: each attempt of each chosen level."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from batch.files.errors import UserError
from batch.files.writing import side_file
from batch.jobs.sokoban.checks import check_limits
from batch.jobs.sokoban.level_job import LevelInput, LevelJob, file_columns, level_columns
from batch.jobs.sokoban.verify.steps import has_step_labels, step_table
from batch.jobs.sokoban.verify.tally import Tally
from batch.jobs.sokoban.verify.task import (
    NOT_REPLAYED,
    Checks,
    VerifyTask,
    replay_only,
    verify_task,
)
from batch.records.status import Status
from batch.records.verify_rows import STEP_TABLE, VERIFY_TABLE, AttemptStatus, VerifyRow
from batch.runner.job import Export, Failure
from batch.sokoban.level import Attempt, Level
from batch.sokoban.notation import NotationError, parse_actions, parse_moves
from batch.sokoban.rules import Blocked
from batch.sokoban.solving import DEFAULT_LIMITS, Limits

# Less than a solver gets: on a hard level, each solved attempt spends it on the optimum in vain.
DEFAULT_SECONDS = 2.0
STEPS_ENDING = ".steps.csv"
REPLAY_SECONDS = 30  # for the longest attempt, on top of its searches


@dataclass(frozen=True)
class VerifyRequest(LevelInput):
    actions: str | None = None  # as in 0123=urdl
    blocked: Blocked = Blocked.ILLEGAL
    per_step: bool = False
    seconds: float = DEFAULT_SECONDS  # 0 only replays
    memory_mb: int = DEFAULT_LIMITS.memory_mb


class VerifyJob(LevelJob[VerifyTask, VerifyRow]):
    command = "verify"
    table = VERIFY_TABLE
    growing = ("timeout", "memory")
    reads_attempts = True

    def __init__(
        self, request: VerifyRequest, on_notice: Callable[[str], None] | None = None
    ) -> None:
        limits = Limits(request.seconds, request.memory_mb)
        check_limits(replace(limits, seconds=limits.seconds or DEFAULT_SECONDS))
        self._actions = parse_actions(request.actions)
        super().__init__(request, on_notice)
        if not any(self._attempt_counts()):
            raise UserError(
                f"{', '.join(self.inputs['paths'])}: there are levels, but no moves. They go under "
                "the board in a SOK file, or in a record's field that --moves-field names."
            )
        self._checks = Checks(limits, request.blocked, request.per_step)
        self.tally = Tally()
        self.work = partial(verify_task, self._checks)
        self.seconds = limits.seconds + REPLAY_SECONDS
        self.memory_mb = limits.memory_mb
        self.inputs = {**self.inputs, "actions": request.actions, "per_step": request.per_step}
        self.settings |= {
            "blocked": request.blocked,
            "timeout": limits.seconds,
            "memory": limits.memory_mb,
        }

    def tasks(self) -> Iterator[VerifyTask]:
        for level, attempt in self.attempts():
            yield VerifyTask(self._blank_row(level, attempt), level.rows)

    def failed(self, task: VerifyTask, failure: Failure) -> list[VerifyRow]:
        return [replay_only(self._checks, task, failure)]

    def key(self, row: VerifyRow) -> str:
        return hashlib.sha256(f"{row.board} {row.solution.lower()}".encode()).hexdigest()

    def reuse(
        self, task: VerifyTask, earlier: Callable[[str], VerifyRow | None]
    ) -> list[VerifyRow] | None:
        blank = task.blank
        row = None if blank.status in NOT_REPLAYED else earlier(self.key(blank))
        return None if row is None else [row._replace(attempt=blank.attempt, **file_columns(blank))]

    def outdated(self, row: VerifyRow, earlier_settings: Mapping[str, Any]) -> bool:
        if row.status in NOT_REPLAYED or (self._checks.per_step and not has_step_labels(row)):
            return True
        match row.limit_reached:
            case Status.TIMEOUT:
                return bool(self._checks.limits.seconds > earlier_settings["timeout"])
            case Status.MEMORY:
                return bool(self._checks.limits.memory_mb > earlier_settings["memory"])
        return False

    def observe(self, rows: list[VerifyRow]) -> None:
        for row in rows:
            self.tally.add(row)

    def exports(self, report: Path) -> list[Export]:
        steps = Export(side_file(report, STEPS_ENDING), STEP_TABLE.kind, step_table)
        return [steps] if self._checks.per_step else []

    def finish(self, report: Path) -> None:
        if not self._checks.per_step and (steps := side_file(report, STEPS_ENDING)).exists():
            self.notify(f"{steps} is from an earlier run; --per-step writes it anew.")

    def _blank_row(self, level: Level, attempt: Attempt) -> VerifyRow:
        row = partial(VerifyRow, **level_columns(level), attempt=attempt.name)
        if level.defects:
            return row(status=AttemptStatus.INVALID, detail=level.detail)
        try:
            moves = parse_moves(attempt.text, self._actions)
        except NotationError as error:
            where = f"line {attempt.line}: " if attempt.line else ""
            return row(status=AttemptStatus.UNREADABLE, detail=f"{where}{error}")
        return row(status=AttemptStatus.UNFINISHED, solution=moves)
