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

_IDLE_PASSES_OF_A_RIVAL: Final = 3
_SHORTEST_TURN: Final = 100_000_000
_COST_BOUNDED: Final = "cost-bounded"


class Improvement:
    """Shortening cannot mend a wrong plan, so other solutions are shortened too, as rivals to the
    best: first those that were given, and then fresh ones."""

    def __init__(self, solver: SolverContext, objective: Objective) -> None:
        self.solver: Final = solver
        self.objective: Final = objective
        self.best: Shortener | None = None
        self.rivals: Final[list[Shortener]] = []
        self.portfolio: Portfolio | None = None
        self.sources: Final = list(STRATEGIES)  # of fresh solutions; each gives one
        if not objective.counts_moves:
            self.sources.insert(0, _COST_BOUNDED)
        self.turn_ends: i64 = 0
        self.is_unsolvable = False

    def add(self, pushes: vec[i64]) -> None:
        shortener = Shortener(self.solver, self.objective, pushes)
        if self.best is None:
            self.best = shortener
        else:
            self.best.offer(pushes)
            self.rivals.append(shortener)

    def run(self, work: i64, lower_bound: i64) -> None:
        best = self.best
        if best is None:
            self.portfolio = self.portfolio or build_portfolio(self.solver, list(STRATEGIES))
            self._search(self.portfolio, work)
            return
        best.run(work - work // 4)
        if self.rivals:
            self._shorten_rival(best, work // 2)
        else:
            self._find_rival(work // 4, lower_bound)

    def _shorten_rival(self, best: Shortener, work: i64) -> None:
        rival = self.rivals[0]
        rival.run(work)
        best.offer(rival.pushes)
        if rival.idle_passes >= _IDLE_PASSES_OF_A_RIVAL or rival.cost == best.cost:
            self.rivals.pop(0).stop()

    def _find_rival(self, work: i64, lower_bound: i64) -> None:
        """The sources take turns, which grow with the work done."""
        budget = self.solver.budget
        if budget.work > self.turn_ends:
            self._drop_portfolio()
        if self.portfolio is None and self.sources:
            source = self.sources.pop(0)
            self.sources.append(source)
            self.turn_ends = 3 * budget.work // 2 + _SHORTEST_TURN
            if source == _COST_BOUNDED:
                self.portfolio = build_cost_bounded(self.solver, lower_bound)
            else:
                self.portfolio = build_portfolio(self.solver, [source])
        if self.portfolio is not None and self._search(self.portfolio, work):
            self.sources.pop()
        if self.portfolio is not None and self.portfolio.size_in_bytes() > budget.max_bytes // 4:
            self._drop_portfolio()

    def _search(self, portfolio: Portfolio, work: i64) -> bool:
        """Whether it has found a solution."""
        self.solver.run(portfolio, work)
        if portfolio.is_finished():
            self._drop_portfolio()
            if portfolio.has_solution():
                self.add(portfolio.solution())
            self.is_unsolvable = self.best is None
        return portfolio.has_solution()

    def _drop_portfolio(self) -> None:
        if self.portfolio is not None:
            self.solver.remove(self.portfolio)
            self.portfolio = None
