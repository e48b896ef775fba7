"""What the runner needs to know about a kind of run.

A *job* is a stream of *tasks*. A worker turns a task into *rows*, and the rows of all tasks,
in the tasks' order, are the *report*.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from batch.files.errors import UserError
from batch.files.outputs import FileKind
from batch.installation.cores import Core
from batch.records.status import Status
from batch.records.table import Row, Table

Task = TypeVar("Task")
Progress = Callable[[int], None]


class Failure(NamedTuple):
    """Why a task gave no rows: it was killed at a limit, it raised, or it crashed twice."""

    status: Status
    detail: str
    seconds: float
    count: int  # type: ignore[assignment]  # the last progress that the task reported


class TaskRows(NamedTuple):
    place: int  # the task's, counted from 0
    rows: list[Any]
    is_reused: bool


class Export(NamedTuple):
    """A file that a job writes besides its report."""

    path: Path
    kind: FileKind
    text: Callable[[Path], Iterable[str]]  # given the saved report, yields the file in pieces
    is_summary: bool = False  # if so, it is never worth a backup unless it was edited


class RunStoppedError(UserError):
    """The run could not go on, as on a full disk. Its finished rows are safe."""


class Job(ABC, Generic[Task, Row]):
    command: str
    table: Table[Row]
    core: Core | None = None
    """The compiled code that does the work."""

    settings: Mapping[str, Any]
    """The options that decide the rows, by name. A run resumes only with the same ones..."""
    growing: tuple[str, ...] = ()
    """...except for these, which may be larger than they were."""
    inputs: Mapping[str, Any] = {}
    """Options that are only recorded."""
    implied: Mapping[str, Any] = {}
    """What a setting was in the runs of a release that did not have it yet."""

    total: int | None = None
    """How many rows there will be, if that is known."""
    is_complete = False
    """Set by a job that needs no more rows. The run ends, and tasks under way are dropped."""
    seconds: float | None = None
    memory_mb: int | None = None
    """A task should stop itself at these limits: shortly past them, its worker is killed."""
    cores = 1
    """How many processes a task keeps busy. They share its memory."""

    notify: Callable[[str], None] = staticmethod(lambda _: None)
    """Tells the user something, such as where a backup went. The run sets it."""

    work: Callable[[Task, Progress], list[Row]]
    """Runs in a worker, so it is a module's function, or a `partial` of one."""

    @abstractmethod
    def tasks(self) -> Iterator[Task]:
        """The tasks, made as they are asked for."""

    @abstractmethod
    def failed(self, task: Task, failure: Failure) -> list[Row]:
        """The rows that stand for a failed task; with none, the run counts the task as lost."""

    @abstractmethod
    def key(self, row: Row) -> str:
        """What a resumed run finds this row by."""

    @abstractmethod
    def reuse(self, task: Task, earlier: Callable[[str], Row | None]) -> list[Row] | None:
        """The task's rows, made from earlier rows found by key; None if it has to run."""

    def outdated(self, row: Row, earlier_settings: Mapping[str, Any]) -> bool:
        """Whether an earlier row deserves another try, now that a setting has grown."""
        return False

    def accept(self, answers: Iterable[TaskRows]) -> Iterable[TaskRows]:
        """Which rows go into the report. A job may change them, drop them or hold them back."""
        return answers

    def observe(self, rows: list[Row]) -> None:
        """Sees each row of the report once, in the order of finishing."""

    @property
    def report_kind(self) -> FileKind:
        """What the report may replace."""
        return self.table.kind

    def reads(self, path: Path) -> bool:
        """Whether this file is an input, which the run must not write over."""
        return False

    def exports(self, report: Path) -> list[Export]:
        """The other files to write. Their paths are checked before any work is done."""
        return []

    def finish(self, report: Path) -> None:
        """Called last, once the report and the exports are saved."""

    adopts = False
    """For rows that cost little more to make than to read: resume whole tasks from their text.

    The next two methods do that. The rows must be ASCII.
    """

    def task_opened_by(self, row: Row) -> tuple[int, Task, int] | None:
        """The place, the task and the number of rows of the task whose first row this is."""
        return None

    def adopt(self, task: Task, lines: str) -> bool:
        """In place of `reuse` and `observe`: take these lines if they are just the task's rows."""
        return False
