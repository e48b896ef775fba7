"""A backward scout drives the boxes far from the goals, and a forward search homes in on them."""

from typing import Final

from batch.sokoban.solver.guidance.guide import Guide
from batch.sokoban.solver.guidance.guides import diving, homing
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.strategies.strategy import Strategy
from batch.sokoban.solver.workshop import Workshop

_FIRST_ROUND: Final = 500_000


class Dive(Strategy):
    def __init__(self, shop: Workshop, graph: Graph) -> None:
        super().__init__(shop, graph, _FIRST_ROUND)

    def start_preparing(self) -> FeatureSearch:
        return FeatureSearch(self.graph, diving(self.shop.backward))

    def guide_to(self, preparing: FeatureSearch) -> Guide:
        return homing(self.shop.forward, preparing.boxes_of(preparing.best_state))
