"""The solvers that answer only with a proof. Until then they keep their lower bound up to date."""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.answer import Answer
from batch.sokoban.solver.board import Board
from batch.sokoban.solver.meter import Meter
from batch.sokoban.solver.moves.walks import to_lurd
from batch.sokoban.solver.searches.fewest_moves import FewestMoves
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.searches.two_ended import TwoEndedSearch
from batch.sokoban.solver.shortening.shortener import Shortener
from batch.sokoban.solver.solvers.auto import EXACT_WORK, EXHAUSTED, WORK_TO_CUT_A_WALK
from batch.sokoban.solver.strategies.lineup import LINEUP, assemble
from batch.sokoban.solver.workshop import Workshop

_WORK_BETWEEN_BOUNDS: Final = 200_000


def optimal_pushes(board: Board, meter: Meter, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal, answer.lower_bound = "", "pushes", 0
        return
    shop = Workshop(board, meter)
    exact = FewestPushes(shop.forward, shop.backward)
    exact.start()
    known = _find_upper_bound(shop, exact, answer)
    work: i64 = max(meter.work, EXACT_WORK)
    while not exact.is_finished():
        if known is not None:
            known.cut_pushes(work // 2)
            exact.beat(len(known.pushes()))
        _prove(shop, exact, work, answer)
        work *= 2
    if exact.has_solution:
        known = Shortener(shop, exact.solution())
    if known is None:
        answer.detail, answer.lower_bound = EXHAUSTED, None
        return
    answer.optimal, answer.lower_bound = "pushes", len(known.pushes())
    try:
        known.cut_moves(meter.work // 8 + WORK_TO_CUT_A_WALK * len(known.pushes()))
    finally:
        answer.solution = to_lurd(board, known.pushes())


def optimal_moves(board: Board, meter: Meter, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal, answer.lower_bound = "", "moves", 0
        return
    shop = Workshop(board, meter)
    exact = FewestMoves(shop.forward, shop.backward)
    while not exact.is_finished():
        _prove(shop, exact, _WORK_BETWEEN_BOUNDS, answer)
    if exact.has_solution:
        answer.solution = to_lurd(board, exact.solution())
        answer.optimal, answer.lower_bound = "moves", exact.shortest
    else:
        answer.detail, answer.lower_bound = EXHAUSTED, None


def _find_upper_bound(shop: Workshop, exact: FewestPushes, answer: Answer) -> Shortener | None:
    """Run the portfolio beside the exact search. None if it is not needed, or finds nothing."""
    _prove(shop, exact, 4 * EXACT_WORK, answer)
    if exact.is_finished():
        return None
    portfolio = assemble(shop, list(LINEUP))
    while not exact.is_finished() and not portfolio.is_finished():
        work = shop.meter.work
        shop.run(portfolio, work // 8)
        _prove(shop, exact, work // 4, answer)
    shop.dismiss(portfolio)
    return Shortener(shop, portfolio.solution()) if portfolio.has_solution() else None


def _prove(shop: Workshop, exact: TwoEndedSearch, work: i64, answer: Answer) -> None:
    try:
        shop.run(exact, work)
    finally:
        answer.lower_bound = exact.proved
