"""The strategies of the default solver, and their shares of the work."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.guidance.guide import Guide, Term
from batch.sokoban.solver.guidance.guides import chasing, following, scouting, unpacking
from batch.sokoban.solver.packing.plan import PackingPlan
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.strategies.direct import Direct
from batch.sokoban.solver.strategies.packing import Packing
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.strategies.pursuit import Pursuit
from batch.sokoban.solver.strategies.thrift import SolutionLength, ThriftyBench
from batch.sokoban.solver.workbench import Workbench
from batch.sokoban.solver.workshop import Workshop

Maker = Callable[[Workshop, Graph], Search]

LINEUP: Final[dict[str, tuple[int, Maker]]] = {
    "choosy packing": (2, lambda shop, graph: Packing(shop, graph, True, unpacking, following)),
    "forward pursuit": (2, lambda shop, graph: Pursuit(shop, graph, True, scouting, chasing)),
    "backward pursuit": (2, lambda shop, graph: Pursuit(shop, graph, False, scouting, chasing)),
    "hasty packing": (1, lambda shop, graph: Packing(shop, graph, False, unpacking, following)),
    "forward": (1, lambda shop, graph: Direct(shop.forward, graph, chasing)),
    "backward": (1, lambda shop, graph: Direct(shop.backward, graph, chasing)),
}


def assemble(shop: Workshop, names: list[str]) -> Portfolio:
    portfolio = Portfolio(shop)
    for name in names:
        share, make = LINEUP[name]
        portfolio.add(make(shop, portfolio.graph), share)
    return portfolio


def assemble_thrifty(shop: Workshop, budget: i64) -> Portfolio:
    """A portfolio that finds only solutions within a budget of pushes, and may miss some."""
    portfolio = Portfolio(shop)
    bench = ThriftyBench(shop.forward, portfolio.graph, budget)

    def following_thriftily(_bench: Workbench, plan: PackingPlan) -> Guide:
        guide = following(bench, plan)
        guide.terms.append(Term(SolutionLength(bench), 100, is_axis=True))
        return guide

    portfolio.add(Packing(shop, portfolio.graph, True, unpacking, following_thriftily), 1)
    return portfolio
