"""One row of the solve-all report; docs/solving/solve-all.md defines each column."""

from typing import NamedTuple

from batch.records.status import Status
from batch.records.table import Table


class SolveRow(NamedTuple):
    collection: str
    level: int
    title: str
    solver: str
    status: Status
    solution_length: int | None
    pushes: int | None
    optimal: str
    lower_bound: int | None
    visited_states: int | None
    seconds: float
    peak_mb: float | None
    width: int
    height: int
    boxes: int
    level_id: str
    detail: str
    board: str
    solution: str


SOLVE_TABLE = Table(SolveRow)
