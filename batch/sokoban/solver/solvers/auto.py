"""The default solver: an exact search first, then the portfolio, then shortening."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.answer import EXHAUSTED, Answer
from batch.sokoban.solver.board import Board
from batch.sokoban.solver.meter import Meter
from batch.sokoban.solver.moves.walks import to_lurd
from batch.sokoban.solver.searches.detours import DetourSearch
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.shortening.shortener import Shortener
from batch.sokoban.solver.strategies.lineup import LINEUP, assemble
from batch.sokoban.solver.tables.arrays import INFINITE
from batch.sokoban.solver.workshop import UNTIL_FINISHED, Workshop

_EXACT_TURN: Final = 400_000  # most small levels need no more
_WORK_TO_PROVE: Final = 50_000


def auto(board: Board, meter: Meter, answer: Answer) -> None:
    solve_with(list(LINEUP), board, meter, answer)


def solve_with(strategies: list[str], board: Board, meter: Meter, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal = "", "pushes"
        return
    shop = Workshop(board, meter)
    exact = FewestPushes(shop.forward, shop.backward)
    _run_while_gaining(shop, exact)
    pushes = _find_solution(shop, exact, strategies)
    if pushes is None:
        answer.detail = EXHAUSTED
        return
    shortener = Shortener(shop, pushes)
    try:
        _shorten(shop, shortener, exact)
    finally:
        answer.solution = to_lurd(board, shortener.pushes())
        if len(shortener.pushes()) == exact.proved:
            answer.optimal = "pushes"


def _run_while_gaining(shop: Workshop, exact: FewestPushes) -> None:
    """On a large open level the exact search walks straight home, at little cost a push."""
    exact.start()
    least_left: i64 = INFINITE
    while exact.least_left < least_left:
        least_left = exact.least_left
        shop.run(exact, max(_EXACT_TURN, shop.meter.work >> 3))


def _find_solution(shop: Workshop, exact: FewestPushes, strategies: list[str]) -> vec[i64] | None:
    if exact.has_solution:
        return exact.solution()
    if exact.is_finished():
        return None
    portfolio = assemble(shop, strategies)
    shop.run(portfolio, UNTIL_FINISHED)
    shop.dismiss(portfolio)
    return portfolio.solution() if portfolio.has_solution() else None


def _shorten(shop: Workshop, shortener: Shortener, exact: FewestPushes) -> None:
    searched = shop.meter.work
    if not exact.is_finished():
        shortener.cut_pushes(searched // 4)
        exact.beat(len(shortener.pushes()))
        detours = DetourSearch(shop.forward)
        shop.run(detours, searched // 32 + _WORK_TO_PROVE)
        exact.accept_bound(detours.proved())
        shop.run(exact, searched // 32 + _WORK_TO_PROVE)
        if exact.has_solution:
            shortener.adopt(exact.solution())
    shortener.cut_moves(searched // 8)
