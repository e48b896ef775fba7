"""The fewest pushes, with a proof. Until then, the lower bound is kept up to date."""

from typing import Final

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.walks import to_lurd
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.shortening.objective import PUSHES
from batch.sokoban.solver.solvers.answer import EXHAUSTED, Answer
from batch.sokoban.solver.solvers.bound_tightening import BoundTightening

_WORK_TO_CUT_STEPS: Final = 2000  # for each push


def optimal_pushes(board: Board, budget: Budget, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal, answer.lower_bound = "", "pushes", 0
        return
    tightening = BoundTightening(SolverContext(board, budget), PUSHES, needs_proof=True)
    improvement = tightening.improvement
    try:
        tightening.run()
        if improvement.best is not None:
            allowance = _WORK_TO_CUT_STEPS * len(improvement.best.pushes)
            improvement.best.cut_steps(budget.work // 8 + allowance)
    finally:
        answer.lower_bound = tightening.proved
        if improvement.best is not None and tightening.is_optimal():
            answer.solution, answer.optimal = to_lurd(board, improvement.best.pushes), "pushes"
    if answer.solution is None:
        answer.detail, answer.lower_bound = EXHAUSTED, None
