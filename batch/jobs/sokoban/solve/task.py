"""One level for one solver, and the row that comes of it. This is what a worker imports."""

from typing import TYPE_CHECKING, NamedTuple

from batch.records.solve_row import SolveRow
from batch.records.status import Status
from batch.runner.job import Progress
from batch.sokoban.rules import count_pushes
from batch.sokoban.solving import Limits, Outcome, solve

if TYPE_CHECKING:
    from batch.jobs.sokoban.external.solver import ExternalSolver


class SolveTask(NamedTuple):
    blank: SolveRow  # says which level this is; for an invalid level it is the whole answer
    board_rows: tuple[str, ...]
    solver: "str | ExternalSolver"


def solve_task(limits: Limits, cores: int, task: SolveTask, progress: Progress) -> list[SolveRow]:
    if task.blank.status is Status.INVALID:
        return [task.blank]
    if cores > 1 and task.solver == "auto":
        from batch.jobs.sokoban.solve.parts import solve_in_parts  # it imports the whole pool

        return [filled_row(task.blank, solve_in_parts(task.board_rows, cores, limits, progress))]
    if isinstance(task.solver, str):
        return [filled_row(task.blank, solve(task.board_rows, task.solver, limits, progress))]
    return [filled_row(task.blank, task.solver.solve(task.board_rows, limits))]


def filled_row(blank: SolveRow, outcome: Outcome) -> SolveRow:
    solution = outcome.solution
    return blank._replace(
        status=outcome.status,
        solution_length=None if solution is None else len(solution),
        pushes=None if solution is None else count_pushes(solution),
        optimal=outcome.optimal,
        lower_bound=outcome.lower_bound,
        visited_states=outcome.visited_states,
        seconds=round(outcome.seconds, 4),
        peak_mb=None if outcome.peak_mb is None else round(outcome.peak_mb, 3),
        detail=outcome.detail,
        solution=solution or "",
    )
