"""The fewest pushes, with a proof. Until then, the lower bound is kept up to date."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.containers.arrays import INFINITE
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.walks import to_lurd
from batch.sokoban.solver.searches.detours import DetourSearch
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.shortening.shortener import Shortener
from batch.sokoban.solver.solvers.answer import EXHAUSTED, Answer
from batch.sokoban.solver.strategies.cost_bounded import build_cost_bounded
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.registry import STRATEGIES, build_portfolio

_FIRST_ROUND: Final = 2_000_000


def optimal_pushes(board: Board, budget: Budget, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal, answer.lower_bound = "", "pushes", 0
        return
    solver = SolverContext(board, budget)
    tightening = BoundTightening(solver)
    try:
        pushes = tightening.run()
    finally:
        answer.lower_bound = tightening.exact.proved
    if pushes is None:
        answer.detail, answer.lower_bound = EXHAUSTED, None
        return
    shortener = Shortener(solver, pushes)
    try:
        shortener.cut_moves(budget.work // 8)
    finally:
        answer.solution, answer.optimal = to_lurd(board, shortener.pushes()), "pushes"


class BoundTightening:
    """Raises the lower bound and shortens the best solution, in turns, until they meet.

    The exact search would get there alone, but only on a small level.
    """

    def __init__(self, solver: SolverContext) -> None:
        self.solver: Final = solver
        self.exact: Final = FewestPushes(solver.forward, solver.backward)
        self.detours: Final[list[DetourSearch]] = []
        self.portfolio: Portfolio | None = None
        self.max_pushes: i64 = 0
        self.best: Shortener | None = None

    def run(self) -> vec[i64] | None:
        exact = self.exact
        exact.start()
        work: i64 = _FIRST_ROUND
        self.solver.run(exact, work)
        while not exact.is_finished():
            self._raise_bound(work)
            if not exact.is_finished():
                self._find_shorter(work)
            self.solver.run(exact, work)
            work += work >> 1
        if exact.has_solution:
            return exact.solution()
        return None if self.best is None else self.best.pushes()

    def _raise_bound(self, work: i64) -> None:
        if not self.detours:
            for context in (self.solver.forward, self.solver.backward):
                self.detours.append(DetourSearch(context))
        for search in self.detours:
            self.solver.run(search, work)
            self.exact.set_lower_bound(search.proved())

    def _find_shorter(self, work: i64) -> None:
        if self.best is None:
            self.portfolio = self.portfolio or build_portfolio(self.solver, list(STRATEGIES))
        elif not self.best.is_stuck:
            self.best.cut_pushes(work)
        elif self.max_pushes < self.exact.proved:
            self._remove_portfolio()
            self.max_pushes = self.exact.proved
            self.portfolio = build_cost_bounded(self.solver, self.max_pushes)
        if self.portfolio is not None:
            self.solver.run(self.portfolio, work)
            if self.portfolio.has_solution():
                self.best = Shortener(self.solver, self.portfolio.solution())
                self._remove_portfolio()
            elif self.best is None and self.portfolio.is_finished():
                self.exact.set_lower_bound(INFINITE)
        if self.best is not None:
            self.exact.set_upper_bound(len(self.best.pushes()))

    def _remove_portfolio(self) -> None:
        if self.portfolio is not None:
            self.solver.remove(self.portfolio)
            self.portfolio = None
