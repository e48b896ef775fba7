"""Shortens the given solutions, or its own, until a limit falls or the best is proved optimal."""

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.walks import from_lurd, to_lurd
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.shortening.objective import Objective
from batch.sokoban.solver.solvers.answer import EXHAUSTED, Answer
from batch.sokoban.solver.solvers.bound_tightening import BoundTightening


def optimizer(
    objective: Objective, given: list[str], board: Board, budget: Budget, answer: Answer
) -> None:
    """`given` holds solutions in LURD, the best first."""
    if board.starts_solved():
        answer.solution, answer.optimal, answer.lower_bound = "", objective.name, 0
        return
    answer.solution = given[0] if given else None
    tightening = BoundTightening(SolverContext(board, budget), objective, needs_proof=False)
    improvement = tightening.improvement
    try:
        for lurd in given:
            improvement.add(from_lurd(board, lurd))
        tightening.run()
        if improvement.best is not None:
            improvement.best.break_ties()
    finally:
        answer.lower_bound = tightening.proved
        if improvement.best is not None:
            answer.solution = to_lurd(board, improvement.best.pushes)
            answer.optimal = objective.name if tightening.is_optimal() else ""
    if answer.solution is None:
        answer.detail, answer.lower_bound = EXHAUSTED, None
