"""Solving one level, or many."""

from pathlib import Path
from typing import TYPE_CHECKING

from batch.api.arguments import (
    Names,
    Numbers,
    PathLike,
    Paths,
    as_names,
    as_numbers,
    as_paths,
    with_plain_arguments,
)
from batch.api.running import rows_of, warn
from batch.jobs.sokoban.checks import DEFAULT_SOLVER, check_limits, check_parts, check_solver
from batch.jobs.sokoban.solve.job import SolveJob, SolveRequest
from batch.jobs.sokoban.solve.parts import solve_in_parts
from batch.records.solve_row import SolveRow
from batch.records.status import Status
from batch.runner.machine import check_cores
from batch.sokoban import solving
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.level import Level
from batch.sokoban.solving import DEFAULT_LIMITS, Limits, Outcome

if TYPE_CHECKING:
    import pandas as pd


@with_plain_arguments
def solve(
    level: Level,
    solver: str = DEFAULT_SOLVER,
    *,
    timeout: float = DEFAULT_LIMITS.seconds,
    memory: float = DEFAULT_LIMITS.memory_mb,
    max_states: int | None = None,
    cores: int = 1,
) -> Outcome:
    """Solve one level in this process, and `cores - 1` more. Limits are in seconds and MB."""
    limits = Limits(timeout, int(memory), max_states)
    check_solver(solver)
    check_limits(limits)
    check_parts(cores, [solver], limits)
    check_cores(cores)
    if level.defects:
        return Outcome(Status.INVALID, detail=level.detail)
    if cores > 1:
        return solve_in_parts(level.rows, cores, limits)
    return solving.solve(level.rows, solver, limits)


@with_plain_arguments
def solve_all(
    paths: Paths = (),
    solver: Names = DEFAULT_SOLVER,
    *,
    levels: Numbers | None = None,
    timeout: float = DEFAULT_LIMITS.seconds,
    memory: float = DEFAULT_LIMITS.memory_mb,
    max_states: int | None = None,
    cores: int = 1,
    workers: int | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    scheduler: str | None = None,
    symbols: str | None = None,
    field: str | None = None,
    save_solutions: PathLike | None = None,
) -> "pd.DataFrame":
    """Run `solve-all` and return its rows. The report is kept only if there is an `output`."""
    limits = Limits(timeout, int(memory), max_states)
    request = SolveRequest(
        as_paths(paths),
        as_names(solver),
        limits,
        levels=as_numbers(levels),
        reading=ReadOptions(symbols, field),
        solutions_file=Path(save_solutions) if save_solutions else None,
        cores=cores,
    )
    return rows_of(SolveJob(request, warn), SolveRow, output, workers, resume, scheduler)
