"""The fewest player moves, with a proof. Until then, the lower bound is kept up to date."""

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.walks import to_lurd
from batch.sokoban.solver.searches.fewest_moves import FewestMoves
from batch.sokoban.solver.searches.solver_context import UNTIL_FINISHED, SolverContext
from batch.sokoban.solver.solvers.answer import EXHAUSTED, Answer


def optimal_moves(board: Board, budget: Budget, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal, answer.lower_bound = "", "moves", 0
        return
    solver = SolverContext(board, budget)
    exact = FewestMoves(solver.forward, solver.backward)
    try:
        solver.run(exact, UNTIL_FINISHED)
    finally:
        answer.lower_bound = exact.proved
    if exact.has_solution:
        answer.solution, answer.optimal = to_lurd(board, exact.solution()), "moves"
    else:
        answer.detail, answer.lower_bound = EXHAUSTED, None
