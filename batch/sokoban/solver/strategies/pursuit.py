"""A scout loosens the level from one end, and a chaser from the other end heads for what it found.

Both ends of a hard level are cramped, while loose positions are easy to connect.
"""

from collections.abc import Callable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.guidance.guide import Guide
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.strategies.strategy import Strategy, best_boxes
from batch.sokoban.solver.workbench import Workbench
from batch.sokoban.solver.workshop import Workshop

_FIRST_ROUND: Final = 500_000


class Pursuit(Strategy):
    def __init__(
        self,
        shop: Workshop,
        graph: Graph,
        scouting: Callable[[Workbench], Guide],
        chasing: Callable[[Workbench, vec[i64]], Guide],
        scout_pulls: bool,
    ) -> None:
        super().__init__(shop, graph, _FIRST_ROUND)
        self.scout_pulls: Final = scout_pulls
        self.scouting: Final = scouting
        self.chasing: Final = chasing

    def start_preparing(self) -> FeatureSearch:
        return FeatureSearch(self.graph, self.scouting(self.shop.bench(self.scout_pulls)))

    def guide_to(self, preparing: FeatureSearch) -> Guide:
        return self.chasing(self.shop.bench(not self.scout_pulls), best_boxes(preparing))
