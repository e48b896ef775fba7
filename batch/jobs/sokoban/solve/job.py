"""A run of `solve-all`: each chosen level, for each solver."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from batch.files.errors import UserError
from batch.installation.cores import SOKOBAN
from batch.installation.paths import starter_levels
from batch.jobs.sokoban.selection import Selection
from batch.jobs.sokoban.solve.tally import Tally
from batch.jobs.sokoban.solve.task import SolveTask, solve_task
from batch.records.solve_row import SOLVE_TABLE, SolveRow
from batch.records.status import Status
from batch.runner.job import Failure, Job
from batch.sokoban.formats.reading import LevelFiles
from batch.sokoban.level import Level
from batch.sokoban.solving import DEFAULT_LIMITS, SOLVERS, Limits

if TYPE_CHECKING:
    from batch.jobs.sokoban.external.solver import ExternalSolver

DEFAULT_SOLVER = "auto"
DEFAULT_FOLDER = Path("levels")
LEVELS_COUNTED_AT_ONCE = 5000
LEVELS_COUNTED_A_STEP = 100


@dataclass(frozen=True)
class SolveRequest:
    paths: Sequence[str | Path] = ()  # none: ./levels, else the starter levels
    solvers: Sequence[str] = (DEFAULT_SOLVER,)
    limits: Limits = DEFAULT_LIMITS
    levels: str | None = None  # as in 1-10,23
    commands: "Sequence[ExternalSolver]" = ()


class SolveJob(Job[SolveTask, SolveRow]):
    """`UserError` if the request cannot be met. Files that fail later go to `on_notice`."""

    command = "solve-all"
    table = SOLVE_TABLE
    core = SOKOBAN
    growing = ("timeout", "memory")

    def __init__(
        self, request: SolveRequest, on_notice: Callable[[str], None] | None = None
    ) -> None:
        check_request(request)
        limits = self._limits = request.limits
        built_in = list(dict.fromkeys(request.solvers))
        self._solvers: dict[str, str | ExternalSolver] = {name: name for name in built_in}
        self._solvers |= {command.name: command for command in request.commands}
        self._selection = None if request.levels is None else Selection.parse(request.levels)
        paths = request.paths or default_paths()
        self.files = LevelFiles(paths)
        self._notify = on_notice or (lambda _: None)
        if self._selection and not any(self._chosen_numbers()):
            raise UserError(f"--levels {self._selection} chooses nothing: no file has such a level")

        self.tally = Tally(list(self._solvers))
        self.damaged_files = 0
        self.work = partial(solve_task, limits)
        self.seconds = max([limits.seconds, *(c.seconds_needed(limits) for c in request.commands)])
        self.memory_mb = limits.memory_mb
        self.inputs = {"paths": [str(path) for path in paths]}
        self.settings = {
            "solver": built_in,
            "command": {command.name: command.line for command in request.commands},
            "levels": self._selection and str(self._selection),
            "timeout": limits.seconds,
            "memory": limits.memory_mb,
            "max_states": limits.max_states,
        }

    def tasks(self) -> Iterator[SolveTask]:
        counting = self._count_levels()
        for level in self._chosen_levels():
            self.tally.expect(level.collection)
            board = level.board
            for name, solver in self._solvers.items():
                yield SolveTask(_blank_row(level, name, board), level.rows, solver)
            next(counting, None)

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
        return [row._replace(**{column: getattr(blank, column) for column in _OF_THE_FILE})]

    def outdated(self, row: SolveRow, earlier_settings: Mapping[str, Any]) -> bool:
        match row.status:
            case Status.TIMEOUT:
                return bool(self._limits.seconds > earlier_settings["timeout"])
            case Status.MEMORY:
                return bool(self._limits.memory_mb > earlier_settings["memory"])
        return row.status is Status.INVALID  # judged again as it is read, at no cost

    def observe(self, rows: list[SolveRow]) -> None:
        for row in rows:
            self.tally.add(row)

    def _count_levels(self) -> Iterator[None]:
        """Find `total` in steps, taken between tasks, so that a huge run starts at once."""
        count = 0
        for count, _ in enumerate(self._chosen_numbers(), start=1):
            if count >= LEVELS_COUNTED_AT_ONCE and count % LEVELS_COUNTED_A_STEP == 0:
                yield
        self.total = count * len(self._solvers)

    def _chosen_numbers(self) -> Iterator[int]:
        return (n for n in self.files.numbers() if self._selection is None or n in self._selection)

    def _chosen_levels(self) -> Iterator[Level]:
        highest = 0
        for level in self.files.levels(self._notify, self._note_damage, self._selection):
            highest = max(highest, level.number)
            yield level
        if self._selection and self._selection.reaches_past(highest):
            self._notify(f"--levels {self._selection}: the last of them in any file is {highest}.")

    def _note_damage(self, message: str) -> None:
        self.damaged_files += 1
        self._notify(message)


# The columns in which two levels with one `level_id` may differ.
_OF_THE_FILE = ("collection", "level", "title", "width", "height", "boxes", "board")


def _blank_row(level: Level, solver: str, board: str) -> SolveRow:
    return SolveRow(
        collection=level.collection,
        level=level.number,
        title=level.title,
        solver=solver,
        status=Status.INVALID if level.defects else Status.ERROR,
        solution_length=None,
        pushes=None,
        optimal="",
        lower_bound=None,
        visited_states=None,
        seconds=0.0,
        peak_mb=None,
        width=level.width,
        height=level.height,
        boxes=level.boxes,
        level_id=level.level_id,
        detail=level.detail,
        board=board,
        solution="",
    )


def default_paths() -> list[Path]:
    return [DEFAULT_FOLDER if DEFAULT_FOLDER.is_dir() else starter_levels()]


def check_request(request: SolveRequest) -> None:
    limits = request.limits
    for name in request.solvers:
        if name not in SOLVERS:
            raise UserError(f"there is no solver {name!r}; choose from {', '.join(SOLVERS)}")
    if not request.solvers and not request.commands:
        raise UserError(f"no solver is named; choose from {', '.join(SOLVERS)}")
    if not 0 < limits.seconds < math.inf:
        raise UserError(f"--timeout must be a number of seconds above 0, not {limits.seconds:g}")
    if limits.memory_mb < 1:
        raise UserError(f"--memory must be at least 1 MB, not {limits.memory_mb}")
    if limits.max_states is not None and limits.max_states < 1:
        raise UserError(f"--max-states must be at least 1, not {limits.max_states}")
