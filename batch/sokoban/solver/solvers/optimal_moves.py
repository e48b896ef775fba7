"""The fewest player moves, with a proof. Until then, the lower bound is kept up to date."""

from batch.sokoban.solver.answer import EXHAUSTED, Answer
from batch.sokoban.solver.board import Board
from batch.sokoban.solver.meter import Meter
from batch.sokoban.solver.moves.walks import to_lurd
from batch.sokoban.solver.searches.fewest_moves import FewestMoves
from batch.sokoban.solver.workshop import UNTIL_FINISHED, Workshop


def optimal_moves(board: Board, meter: Meter, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal, answer.lower_bound = "", "moves", 0
        return
    shop = Workshop(board, meter)
    exact = FewestMoves(shop.forward, shop.backward)
    try:
        shop.run(exact, UNTIL_FINISHED)
    finally:
        answer.lower_bound = exact.proved
    if exact.has_solution:
        answer.solution, answer.optimal = to_lurd(board, exact.solution()), "moves"
    else:
        answer.detail, answer.lower_bound = EXHAUSTED, None
