"""The strategies of the default solver. Their shares of the work are in the settings."""

from collections.abc import Callable, Iterable
from typing import Final

from batch.sokoban.solver.heuristics.presets import supplying
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.settings import setting
from batch.sokoban.solver.strategies.packing import Packing
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.retargeting import Retargeting


def _packing(solver: SolverContext, meetings: MeetingTable) -> Search:
    return Packing(solver, meetings, supplying)


STRATEGIES: Final[dict[str, Callable[[SolverContext, MeetingTable], Search]]] = {
    "retargeting": Retargeting,
    "packing": _packing,
}


def build_portfolio(solver: SolverContext, names: Iterable[str]) -> Portfolio:
    portfolio = Portfolio(solver)
    for name in names:
        portfolio.add(STRATEGIES[name](solver, portfolio.meetings), setting(f"shares.{name}"))
    return portfolio
