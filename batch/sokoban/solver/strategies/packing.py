"""Finds the order in which the goals can be filled, and then follows it."""

from collections.abc import Callable
from typing import Final

from batch.sokoban.solver.guidance.guide import Guide
from batch.sokoban.solver.guidance.guides import unpacking
from batch.sokoban.solver.packing.plan import PackingPlan
from batch.sokoban.solver.packing.unpacking import UnpackingBench
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.strategies.strategy import Strategy
from batch.sokoban.solver.workbench import Workbench
from batch.sokoban.solver.workshop import Workshop

_FIRST_ROUND: Final = 2_000_000


class Packing(Strategy):
    def __init__(
        self,
        shop: Workshop,
        graph: Graph,
        following: Callable[[Workbench, PackingPlan], Guide],
        is_choosy: bool,
    ) -> None:
        super().__init__(shop, graph, _FIRST_ROUND)
        self.is_choosy: Final = is_choosy
        self.following: Final = following

    def start_preparing(self) -> FeatureSearch:
        bench = UnpackingBench(self.shop.forward.course, self.shop.backward.course, self.is_choosy)
        return FeatureSearch(bench.graph, unpacking(bench))

    def is_prepared(self, preparing: FeatureSearch) -> bool:
        return preparing.is_finished() or preparing.best_rank <= 0

    def guide_to(self, preparing: FeatureSearch) -> Guide:
        best = preparing.best_state
        plan = PackingPlan(preparing.boxes_of(best), preparing.graph.moves_to(best))
        return self.following(self.shop.forward, plan)
