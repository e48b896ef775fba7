"""Finds a solution if there is none, and then ever shorter ones."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.shortening.objective import Objective
from batch.sokoban.solver.shortening.shortener import Shortener
from batch.sokoban.solver.strategies.cost_bounded import build_cost_bounded
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.registry import STRATEGIES, build_portfolio

_IDLE_PASSES_TO_STALL: Final = 8
_NEAR_THE_BOUND: Final = 6  # pushes; from further, a solution that meets it is unlikely to exist


class Improvement:
    """Shortening ends in a local optimum. So when the best solution stalls, others are shortened
    as its rivals: those that were given, then in turn the first one afresh and a new one."""

    def __init__(self, solver: SolverContext, objective: Objective) -> None:
        self.solver: Final = solver
        self.objective: Final = objective
        self.first = vec[i64]()
        self.best: Shortener | None = None
        self.rivals: Final[list[Shortener]] = []
        self.started: i64 = 0  # shorteners
        self.portfolio: Portfolio | None = None
        self.unused_strategies: Final = list(STRATEGIES)
        self.bounded: Portfolio | None = None
        self.max_pushes: i64 = 0  # of the latest cost-bounded search
        self.is_unsolvable = False

    def add(self, pushes: vec[i64]) -> None:
        shortener = Shortener(self.solver, self.objective, pushes, self.started)
        self.started += 1
        if self.best is None:
            self.first, self.best = pushes, shortener
        else:
            self.best.offer(pushes)
            self.rivals.append(shortener)

    def run(self, work: i64, lower_bound: i64) -> None:
        best = self.best
        if best is None:
            portfolio = self.portfolio or build_portfolio(self.solver, list(STRATEGIES))
            self.portfolio = self._search(portfolio, work)
            self.is_unsolvable = self.portfolio is None and self.best is None
            return
        if best.idle_passes < _IDLE_PASSES_TO_STALL:
            best.run(work)
        else:
            best.run(work // 4)
            self._run_rival(best, work - work // 4)
        is_near = 0 < len(best.pushes) - lower_bound <= _NEAR_THE_BOUND
        if is_near and not self.objective.counts_moves:
            self._run_bounded(work // 2, lower_bound)

    def _run_rival(self, best: Shortener, work: i64) -> None:
        if self.portfolio is not None:
            self.portfolio = self._search(self.portfolio, work // 4)
        if not self.rivals:
            self.add(self.first)
            if self.portfolio is None and self.unused_strategies:
                self.portfolio = build_portfolio(self.solver, [self.unused_strategies.pop(0)])
        rival = self.rivals[0]
        rival.run(work)
        if rival.idle_passes >= _IDLE_PASSES_TO_STALL or rival.cost < best.cost:
            best.offer(rival.pushes)
            self.rivals.pop(0).stop()

    def _run_bounded(self, work: i64, lower_bound: i64) -> None:
        if self.max_pushes < lower_bound:
            if self.bounded is not None:
                self.solver.remove(self.bounded)
            self.max_pushes = lower_bound
            self.bounded = build_cost_bounded(self.solver, lower_bound)
        if self.bounded is not None:
            self.bounded = self._search(self.bounded, work)

    def _search(self, portfolio: Portfolio, work: i64) -> Portfolio | None:
        """Run it, and return it unless it has ended or takes the shortening's memory."""
        self.solver.run(portfolio, work)
        is_large = portfolio.size_in_bytes() > self.solver.budget.max_bytes // 4
        if not portfolio.is_finished() and (self.best is None or not is_large):
            return portfolio
        self.solver.remove(portfolio)
        if portfolio.has_solution():
            self.add(portfolio.solution())
        return None
