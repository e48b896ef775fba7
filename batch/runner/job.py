"""What the runner needs to know about a kind of run.

A *job* is a stream of *tasks*. A worker turns a task into *rows*, and the rows of all tasks,
in the tasks' order, are the *report*.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from batch.files.errors import UserError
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

    total: int | None = None
    """How many rows there will be, if that is known."""
    seconds: float | None = None
    memory_mb: int | None = None
    """A task should stop itself at these limits: shortly past them, its worker is killed."""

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

    def observe(self, rows: list[Row]) -> None:
        """Sees each row of the report once, in the order of finishing."""

    def finish(self, report: Path) -> None:
        """Writes side files once the report is saved."""
