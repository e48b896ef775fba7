"""The fewest pushes, with a proof. Until then, the lower bound is kept up to date."""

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
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.thrift import assemble_thrifty
from batch.sokoban.solver.tables.arrays import INFINITE
from batch.sokoban.solver.workshop import Workshop

_FIRST_ROUND: Final = 2_000_000


def optimal_pushes(board: Board, meter: Meter, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal, answer.lower_bound = "", "pushes", 0
        return
    shop = Workshop(board, meter)
    squeeze = Squeeze(shop)
    try:
        pushes = squeeze.close()
    finally:
        answer.lower_bound = squeeze.exact.proved
    if pushes is None:
        answer.detail, answer.lower_bound = EXHAUSTED, None
        return
    shortener = Shortener(shop, pushes)
    try:
        shortener.cut_moves(meter.work // 8)
    finally:
        answer.solution, answer.optimal = to_lurd(board, shortener.pushes()), "pushes"


class Squeeze:
    """Raises the lower bound and shortens the best solution, in turns, until they meet.

    The exact search would get there alone, but only on a small level.
    """

    def __init__(self, shop: Workshop) -> None:
        self.shop: Final = shop
        self.exact: Final = FewestPushes(shop.forward, shop.backward)
        self.detours: Final[list[DetourSearch]] = []
        self.finder: Portfolio | None = None
        self.finder_budget: i64 = 0
        self.best: Shortener | None = None

    def close(self) -> vec[i64] | None:
        exact = self.exact
        exact.start()
        work: i64 = _FIRST_ROUND
        self.shop.run(exact, work)
        while not exact.is_finished():
            self._raise_bound(work)
            if not exact.is_finished():
                self._find_shorter(work)
            self.shop.run(exact, work)
            work += work >> 1
        if exact.has_solution:
            return exact.solution()
        return None if self.best is None else self.best.pushes()

    def _raise_bound(self, work: i64) -> None:
        if not self.detours:
            self.detours.extend([DetourSearch(self.shop.forward), DetourSearch(self.shop.backward)])
        for search in self.detours:
            self.shop.run(search, work)
            self.exact.accept_bound(search.proved())

    def _find_shorter(self, work: i64) -> None:
        if self.best is None:
            self.finder = self.finder or assemble(self.shop, list(LINEUP))
        elif not self.best.is_stuck:
            self.best.cut_pushes(work)
        elif self.finder_budget < self.exact.proved:
            self._dismiss_finder()
            self.finder_budget = self.exact.proved
            self.finder = assemble_thrifty(self.shop, self.finder_budget)
        if self.finder is not None:
            self.shop.run(self.finder, work)
            if self.finder.has_solution():
                self.best = Shortener(self.shop, self.finder.solution())
                self._dismiss_finder()
            elif self.best is None and self.finder.is_finished():
                self.exact.accept_bound(INFINITE)
        if self.best is not None:
            self.exact.beat(len(self.best.pushes()))

    def _dismiss_finder(self) -> None:
        if self.finder is not None:
            self.shop.dismiss(self.finder)
            self.finder = None
