"""The rows of the verify report and its side table; docs/solving/verify.md defines each column."""

from enum import StrEnum
from typing import NamedTuple

from batch.records.table import Table


class AttemptStatus(StrEnum):
    SOLVED = "solved"
    UNFINISHED = "unfinished"
    ILLEGAL = "illegal"
    UNREADABLE = "unreadable"
    INVALID = "invalid"


class VerifyRow(NamedTuple):
    """One attempt. Moves are numbered from 1, by their place in `solution`."""

    collection: str
    level: int
    title: str
    attempt: str
    status: AttemptStatus
    solution_length: int | None = None
    pushes: int | None = None
    boxes_on_goals: int | None = None
    illegal_move: int | None = None
    fatal_move: int | None = None
    solvable: bool | None = None
    moves_left: int | None = None
    excess_moves: int | None = None
    excess_pushes: int | None = None
    ignored_moves: int | None = None
    limit_reached: str = ""
    seconds: float = 0.0
    width: int = 0
    height: int = 0
    boxes: int = 0
    level_id: str = ""
    detail: str = ""
    board: str = ""
    solution: str = ""
    step_labels: str = ""


class StepRow(NamedTuple):
    """The position after one move of an attempt."""

    row: int  # the attempt's place in the report, from 1
    collection: str
    level: int
    attempt: str
    move: int
    letter: str
    boxes_on_goals: int
    solvable: bool | None
    moves_left: int | None
    moves_left_before: int | None
    fatal: bool | None
    board: str


VERIFY_TABLE = Table(VerifyRow)
STEP_TABLE = Table(StepRow)
