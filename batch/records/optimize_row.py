"""One row of the optimize report; docs/solving/optimize.md defines each column."""

from typing import NamedTuple

from batch.records.status import Status
from batch.records.table import Table


class OptimizeRow(NamedTuple):
    """A `SolveRow`, then the best given solution; those columns are empty if there was none."""

    collection: str
    level: int
    title: str
    solver: str  # optimize-pushes or optimize-moves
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
    original_length: int | None
    original_pushes: int | None
    original_solution: str


OPTIMIZE_TABLE = Table(OptimizeRow)
