"""The strategies of the default solver, and their shares of the work."""

from collections.abc import Callable
from typing import Final, NamedTuple

from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.strategies.dive import Dive
from batch.sokoban.solver.strategies.packing import advised_packing, packing
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.retargeting import Retargeting


class Entry(NamedTuple):
    make: Callable[[SolverContext, MeetingTable], Search]
    share: int
    delay: int = 0  # the work, for each share, that the others do first


STRATEGIES: Final = {
    "packing": Entry(packing, 4),
    "retargeting": Entry(Retargeting, 6),
    "dive": Entry(Dive, 3),
    "advised packing": Entry(advised_packing, 2, delay=3_000_000),
}


def build_portfolio(solver: SolverContext, names: list[str]) -> Portfolio:
    portfolio = Portfolio(solver)
    for name in names:
        entry = STRATEGIES[name]
        portfolio.add(entry.make(solver, portfolio.meetings), entry.share, entry.delay)
    return portfolio
