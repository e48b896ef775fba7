"""The strategies of the default solver, and their shares of the work."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from batch.sokoban.solver.heuristics.presets import following, following_partial_order, supplying
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.strategies.dive import Dive
from batch.sokoban.solver.strategies.factoring import Factoring, has_separate_groups
from batch.sokoban.solver.strategies.packing import Packing, PackingByManyPlans
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.retargeting import Retargeting


class Entry(NamedTuple):
    make: Callable[[SolverContext, MeetingTable], Search]
    share: int
    delay: int = 0  # the work, for each share, that the others do first
    suits: Callable[[SolverContext], bool] = lambda _solver: True


def _factoring(solver: SolverContext, meetings: MeetingTable) -> Search:
    others = [name for name in STRATEGIES if name != "factoring"]
    return Factoring(solver, meetings, partial(build_portfolio, names=others))


STRATEGIES: Final[dict[str, Entry]] = {
    "retargeting": Entry(Retargeting, 6),
    "partial-order packing": Entry(
        partial(PackingByManyPlans, heuristic_for=following_partial_order), 4
    ),
    "ordered packing": Entry(partial(Packing, heuristic_for=following), 3),
    "supplied packing": Entry(partial(PackingByManyPlans, heuristic_for=supplying), 3, 1_500_000),
    "dive": Entry(Dive, 3, 500_000),
    "factoring": Entry(_factoring, 20, 50_000, has_separate_groups),
}


def build_portfolio(solver: SolverContext, names: list[str]) -> Portfolio:
    """Of the named strategies, those that suit the level, or all if none does."""
    portfolio = Portfolio(solver)
    for name in [name for name in names if STRATEGIES[name].suits(solver)] or names:
        entry = STRATEGIES[name]
        portfolio.add(entry.make(solver, portfolio.meetings), entry.share, entry.delay)
    return portfolio
