"""A run of `solve-all`: each chosen level, for each solver."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from batch.files.errors import UserError
from batch.jobs.sokoban.checks import DEFAULT_SOLVER, check_limits, check_parts, check_solver
from batch.jobs.sokoban.level_job import LevelInput, LevelJob, file_columns, level_columns
from batch.jobs.sokoban.solve.export import SOK_FILE, sok_text
from batch.jobs.sokoban.solve.tally import Tally
from batch.jobs.sokoban.solve.task import SolveTask, solve_task
from batch.records.solve_row import SOLVE_TABLE, SolveRow
from batch.records.status import Status
from batch.runner.job import Export, Failure
from batch.sokoban.level import Level
from batch.sokoban.rules import replay_fault
from batch.sokoban.solving import DEFAULT_LIMITS, SOLVERS, Limits

if TYPE_CHECKING:
    from batch.jobs.sokoban.external.solver import ExternalSolver


@dataclass(frozen=True)
class SolveRequest(LevelInput):
    solvers: Sequence[str] = (DEFAULT_SOLVER,)
    limits: Limits = DEFAULT_LIMITS
    commands: "Sequence[ExternalSolver]" = ()
    solutions_file: Path | None = None
    cores: int = 1


class SolveJob(LevelJob[SolveTask, SolveRow]):
    command = "solve-all"
    table = SOLVE_TABLE
    growing = ("timeout", "memory", "cores")
    implied = MappingProxyType({"cores": 1})

    def __init__(
        self, request: SolveRequest, on_notice: Callable[[str], None] | None = None
    ) -> None:
        solvers, limits, commands = request.solvers, request.limits, request.commands
        for name in solvers:
            check_solver(name)
        if not solvers and not commands:
            raise UserError(f"no solver is named; choose from {', '.join(SOLVERS)}")
        check_limits(limits)
        check_parts(request.cores, solvers, limits)
        super().__init__(request, on_notice)
        self._limits = limits
        self._solutions_file = request.solutions_file
        self._solvers: dict[str, str | ExternalSolver] = {name: name for name in solvers}
        self._solvers |= {command.name: command for command in commands}
        self.tally = Tally(list(self._solvers))
        self.cores = request.cores
        if self.cores > 1 and (others := [n for n in self._solvers if n != DEFAULT_SOLVER]):
            self.notify(f"--cores applies only to {DEFAULT_SOLVER}, not to {', '.join(others)}.")
        self.work = partial(solve_task, limits, self.cores)
        self.seconds = max([limits.seconds, *(c.seconds_needed(limits) for c in commands)])
        self.memory_mb = limits.memory_mb
        self.settings |= {
            "solver": list(dict.fromkeys(solvers)),
            "command": {command.name: command.line for command in commands},
            "timeout": limits.seconds,
            "memory": limits.memory_mb,
            "max_states": limits.max_states,
            "cores": self.cores,
        }

    def tasks(self) -> Iterator[SolveTask]:
        for level in self.levels(rows_each=len(self._solvers)):
            self.tally.expect(level.collection)
            for name, solver in self._solvers.items():
                yield SolveTask(blank_row(level, name), level.rows, solver)

    def failed(self, task: SolveTask, failure: Failure) -> list[SolveRow]:
        return [
            task.blank._replace(
                status=failure.status,
                visited_states=failure.count if isinstance(task.solver, str) else None,
                seconds=round(failure.seconds, 4),
                detail=failure.detail,
            )
        ]

    def key(self, row: SolveRow) -> str:
        return f"{row.level_id} {row.solver}"

    def reuse(
        self, task: SolveTask, earlier: Callable[[str], SolveRow | None]
    ) -> list[SolveRow] | None:
        blank = task.blank
        row = None if blank.status is Status.INVALID else earlier(self.key(blank))
        if row is None:
            return None
        # Excel cuts a cell at 32,767 characters, so a solution that was read back may not be whole.
        if row.status is Status.SOLVED and replay_fault(task.board_rows, row.solution):
            return None
        return [row._replace(**file_columns(blank))]

    def outdated(self, row: SolveRow, earlier_settings: Mapping[str, Any]) -> bool:
        match row.status:
            case Status.TIMEOUT:
                has_more_cores = self.cores > earlier_settings["cores"]
                has_more_time = self._limits.seconds > earlier_settings["timeout"]
                return bool(has_more_time or (has_more_cores and row.solver == DEFAULT_SOLVER))
            case Status.MEMORY:
                return bool(self._limits.memory_mb > earlier_settings["memory"])
        return row.status is Status.INVALID  # judged again as it is read, at no cost

    def observe(self, rows: list[SolveRow]) -> None:
        for row in rows:
            self.tally.add(row)

    def exports(self, report: Path) -> list[Export]:
        return [Export(self._solutions_file, SOK_FILE, sok_text)] if self._solutions_file else []


def blank_row(level: Level, solver: str) -> SolveRow:
    """A level's row before any search, which for an invalid level is the whole answer."""
    return SolveRow(
        **level_columns(level),
        solver=solver,
        status=Status.INVALID if level.defects else Status.ERROR,
        solution_length=None,
        pushes=None,
        optimal="",
        lower_bound=None,
        visited_states=None,
        seconds=0.0,
        peak_mb=None,
        detail=level.detail,
        solution="",
    )
