"""A run of `optimize`: each chosen level, with the solutions that came with it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from batch.jobs.sokoban.checks import check_limits
from batch.jobs.sokoban.level_job import LevelInput, LevelJob, file_columns
from batch.jobs.sokoban.optimize.tally import Tally
from batch.jobs.sokoban.optimize.task import OptimizeTask, optimize_task
from batch.jobs.sokoban.solve.export import SOK_FILE, sok_text
from batch.jobs.sokoban.solve.job import blank_row
from batch.jobs.sokoban.solve.tally import FAULTS_KEPT
from batch.records.optimize_row import OPTIMIZE_TABLE, OptimizeRow
from batch.records.status import Status
from batch.runner.job import Export, Failure
from batch.sokoban.level import Attempt, Level
from batch.sokoban.notation import NotationError, parse_actions, parse_moves
from batch.sokoban.optimizing import Count
from batch.sokoban.rules import Blocked, Position, replay, replay_fault
from batch.sokoban.solving import DEFAULT_LIMITS, Limits, Outcome


@dataclass(frozen=True)
class OptimizeRequest(LevelInput):
    count: Count = Count.PUSHES
    limits: Limits = DEFAULT_LIMITS
    actions: str | None = None  # as in 0123=urdl
    blocked: Blocked = Blocked.ILLEGAL
    solutions_file: Path | None = None


class OptimizeJob(LevelJob[OptimizeTask, OptimizeRow]):
    command = "optimize"
    table = OPTIMIZE_TABLE
    growing = ("timeout", "memory")
    reads_attempts = True

    def __init__(
        self, request: OptimizeRequest, on_notice: Callable[[str], None] | None = None
    ) -> None:
        limits = request.limits
        check_limits(limits)
        self._actions = parse_actions(request.actions)
        super().__init__(request, on_notice)
        self._request = request
        self._rejected = 0
        self.tally = Tally()
        self.work = partial(optimize_task, request.count, limits)
        self.seconds = limits.seconds
        self.memory_mb = limits.memory_mb
        self.inputs = {**self.inputs, "actions": request.actions, "blocked": request.blocked}
        self.settings |= {
            "for": request.count,
            "timeout": limits.seconds,
            "memory": limits.memory_mb,
        }

    def tasks(self) -> Iterator[OptimizeTask]:
        for level in self.levels():
            blank = blank_row(level, f"optimize-{self._request.count}")
            if level.defects:
                yield OptimizeTask(blank, level.rows, [])
                continue
            solutions, faults = self._replay_attempts(level)
            best_first = self._request.count.best_first(solutions)
            yield OptimizeTask(blank._replace(detail="; ".join(faults)), level.rows, best_first)
        if (more := self._rejected - FAULTS_KEPT) > 0:
            self.notify(f"...and {more:,} more given solutions that do not replay: see `detail`.")

    def failed(self, task: OptimizeTask, failure: Failure) -> list[OptimizeRow]:
        status, detail, seconds, states = failure
        outcome = Outcome(status, None, "", None, states, None, seconds, detail)
        return [task.row(outcome)]

    def key(self, row: OptimizeRow) -> str:
        return _key(row.level_id, row.original_solution)

    def reuse(
        self, task: OptimizeTask, earlier: Callable[[str], OptimizeRow | None]
    ) -> list[OptimizeRow] | None:
        blank = task.blank
        if blank.status is Status.INVALID:
            return None
        row = earlier(_key(blank.level_id, task.original or ""))
        if row is None or not row.detail.startswith(blank.detail):
            return None
        if row.status is Status.SOLVED and replay_fault(task.board_rows, row.solution):
            return None  # a spreadsheet has cut it short
        return [row._replace(**file_columns(blank))]

    def outdated(self, row: OptimizeRow, earlier_settings: Mapping[str, Any]) -> bool:
        if row.optimal or row.status is Status.UNSOLVABLE:
            return False
        has_grown = any(self.settings[name] > earlier_settings[name] for name in self.growing)
        return has_grown or row.status is Status.INVALID

    def observe(self, rows: list[OptimizeRow]) -> None:
        for row in rows:
            self.tally.add(row)

    def exports(self, report: Path) -> list[Export]:
        target = self._request.solutions_file
        return [Export(target, SOK_FILE, partial(sok_text, table=self.table))] if target else []

    def _replay_attempts(self, level: Level) -> tuple[list[str], list[str]]:
        """The moves of those that solve the level, and a sentence on each of the others."""
        solutions, faults = [], []
        start = Position.from_rows(level.rows)
        for attempt in level.attempts:
            try:
                moves = parse_moves(attempt.text, self._actions)
            except NotationError as error:
                faults.append(self._reject(level, attempt, str(error)))
                continue
            result = replay(start, moves, self._request.blocked)
            if result.fault is None:
                solutions.append(result.effective)
            elif moves:
                faults.append(self._reject(level, attempt, result.fault))
        return solutions, faults

    def _reject(self, level: Level, attempt: Attempt, cause: str) -> str:
        name = repr(attempt.name) if attempt.name else "a given solution"
        where = f" (line {attempt.line})" if attempt.line else ""
        sentence = f"{name}{where} is not used: {cause}"
        self._rejected += 1
        if self._rejected <= FAULTS_KEPT:
            self.notify(f"{level.collection}, level {level.number}: {sentence}")
        return sentence


def _key(level_id: str, original: str) -> str:
    return f"{level_id} {sha256(original.encode()).hexdigest()}"
