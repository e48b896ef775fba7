"""The two ends take turns, each heading for where the other has just been.

Both ends of a hard level are cramped, while loose positions are easy to connect. So a scout opens
the board up from one end, a chaser from the other end heads for what it found, and another returns.
"""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.guidance.guide import Guide
from batch.sokoban.solver.guidance.guides import approaching, loosening
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.workshop import Workshop

_FIRST_LEG: Final = 700_000
_GROWTH_PERCENT: Final = 30
_LEGS_PER_SCOUT: Final = 3  # odd, so that the scouts change ends
# A chaser's best position is where it got stuck. A little before that, it still had choices.
_PERCENT_OF_PATH: Final = 70


class Rally(Search):
    """Each leg is a fresh search, from the other end and longer than the last."""

    def __init__(self, shop: Workshop, graph: Graph) -> None:
        self.shop: Final = shop
        self.graph: Final = graph
        self.search: FeatureSearch | None = None
        self.legs: i64 = 0
        self.next_leg: i64 = _FIRST_LEG
        self.left_in_leg: i64 = 0

    def run(self, work: i64) -> None:
        search = self.search
        if search is None or self.left_in_leg <= 0:
            search = self._start_leg()
        before = self.shop.meter.work
        search.run(min(work, self.left_in_leg))
        self.left_in_leg -= self.shop.meter.work - before

    def is_finished(self) -> bool:
        return self.search is not None and self.search.is_finished()

    def size_in_bytes(self) -> i64:
        return 0 if self.search is None else self.search.size_in_bytes()

    def _start_leg(self) -> FeatureSearch:
        guide = self._next_guide()
        if self.search is not None:
            self.search.leave()
        self.search = FeatureSearch(self.graph, guide)
        self.legs += 1
        self.left_in_leg = self.next_leg
        self.next_leg += self.next_leg * _GROWTH_PERCENT // 100
        return self.search

    def _next_guide(self) -> Guide:
        bench = self.shop.bench(pulling=self.legs % 2 == 0)
        since_scout = self.legs % _LEGS_PER_SCOUT
        last = self.search
        if last is None or since_scout == 0:
            return loosening(bench)
        aim = last.best_state
        if since_scout > 1:
            aim = self.graph.ancestor(aim, _PERCENT_OF_PATH)
        return approaching(bench, last.boxes_of(aim))
