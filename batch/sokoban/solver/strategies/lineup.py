"""The strategies of the default solver, and their shares of the work."""

from collections.abc import Callable
from typing import Final, NamedTuple

from batch.sokoban.solver.guidance.guides import following, following_advice
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.strategies.dive import Dive
from batch.sokoban.solver.strategies.packing import Packing
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.rally import Rally
from batch.sokoban.solver.workshop import Workshop


class Entry(NamedTuple):
    make: Callable[[Workshop, Graph], Search]
    share: int
    delay: int = 0  # the work, for each share, that the others do first


LINEUP: Final = {
    "packing": Entry(lambda shop, graph: Packing(shop, graph, following, is_choosy=True), 4),
    "rally": Entry(Rally, 6),
    "dive": Entry(Dive, 3),
    "advised packing": Entry(
        lambda shop, graph: Packing(shop, graph, following_advice, is_choosy=False), 2, 3_000_000
    ),
}


def assemble(shop: Workshop, names: list[str]) -> Portfolio:
    portfolio = Portfolio(shop)
    for name in names:
        entry = LINEUP[name]
        portfolio.add(entry.make(shop, portfolio.graph), entry.share, entry.delay)
    return portfolio
