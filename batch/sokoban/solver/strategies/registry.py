"""The strategies of the default solver, and their shares of the work."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from batch.sokoban.solver.heuristics.presets import following, following_partial_order, supplying
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.strategies.dive import Dive
from batch.sokoban.solver.strategies.packing import Packing
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.retargeting import Retargeting


class Entry(NamedTuple):
    make: Callable[[SolverContext, MeetingTable], Search]
    share: int
    delay: int = 0  # the work, for each share, that the others do first


STRATEGIES: Final = {
    "retargeting": Entry(Retargeting, 6),
    "partial-order packing": Entry(partial(Packing, heuristic_for=following_partial_order), 4),
    "ordered packing": Entry(partial(Packing, heuristic_for=following), 3),
    "supplied packing": Entry(partial(Packing, heuristic_for=supplying), 3, 1_500_000),
    "dive": Entry(Dive, 2, 500_000),
}


def build_portfolio(solver: SolverContext, names: list[str]) -> Portfolio:
    portfolio = Portfolio(solver)
    for name in names:
        entry = STRATEGIES[name]
        portfolio.add(entry.make(solver, portfolio.meetings), entry.share, entry.delay)
    return portfolio
