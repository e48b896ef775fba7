"""The shape of most strategies: one search prepares an aim for another."""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.guidance.guide import Guide
from batch.sokoban.solver.guidance.novelty import BY_JOURNEY, BY_SITUATION
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.tables.arrays import NONE
from batch.sokoban.solver.workshop import Workshop

_MAIN_SHARE: Final = 3  # times the work of preparing
_LONG_ROUND: Final = 32_000_000


class Strategy(Search):
    """A preparing search looks for an aim, and a main search heads for the best aim so far.

    They alternate in rounds, each twice as long as the last. The main search starts afresh
    when the aim has changed. Once rounds are long it always does, and judges novelty the other way
    each time: a search that has failed for so long is more likely lost than nearly there.
    """

    def __init__(self, shop: Workshop, graph: Graph, first_round: i64) -> None:
        self.shop: Final = shop
        self.graph: Final = graph
        self.preparing: FeatureSearch | None = None
        self.main: FeatureSearch | None = None
        self.aim: i64 = NONE
        self.is_contrary = False
        self.round = first_round
        self.left_to_prepare = first_round
        self.left_to_search: i64 = 0

    def start_preparing(self) -> FeatureSearch:
        raise NotImplementedError

    def guide_to(self, preparing: FeatureSearch) -> Guide:
        """The main search's guide to the best state that the preparing search has found."""
        raise NotImplementedError

    def is_prepared(self, preparing: FeatureSearch) -> bool:
        """Whether no better aim can be found."""
        return preparing.is_finished()

    def is_finished(self) -> bool:
        """Without a meeting, a complete search has run out of moves: there is no solution."""
        for search in (self.preparing, self.main):
            if search is not None and search.graph is self.graph and search.is_finished():
                return True
        return False

    def run(self, work: i64) -> None:
        meter = self.shop.meter
        before = meter.work
        if self.left_to_prepare > 0:
            self._prepare(min(work, self.left_to_prepare))
        elif self.main is not None:
            self.main.run(min(work, self.left_to_search))
            self.left_to_search -= meter.work - before
            if self.left_to_search <= 0:
                self.round *= 2
                self.left_to_prepare = self.round

    def _prepare(self, work: i64) -> None:
        meter = self.shop.meter
        until = meter.work + work
        before = meter.work
        if self.preparing is None:
            self.preparing = self.start_preparing()
        preparing = self.preparing
        while meter.work < until and not self.is_prepared(preparing):
            preparing.run(1)
        self.left_to_prepare -= meter.work - before
        if self.is_finished() or (self.left_to_prepare > 0 and not self.is_prepared(preparing)):
            return
        self.left_to_prepare = 0
        self.left_to_search = _MAIN_SHARE * self.round
        is_long = self.round >= _LONG_ROUND
        if preparing.best_state != self.aim or is_long:
            self.aim = preparing.best_state
            if self.main is not None:
                self.main.leave()
            guide = self.guide_to(preparing)
            self.is_contrary = is_long and not self.is_contrary
            if self.is_contrary:
                guide.aspects ^= BY_JOURNEY ^ BY_SITUATION
            self.main = FeatureSearch(self.graph, guide)

    def size_in_bytes(self) -> i64:
        size: i64 = 0
        for search in (self.preparing, self.main):
            if search is not None:
                size += search.size_in_bytes()
                if search.graph is not self.graph:
                    size += search.graph.size_in_bytes()
        return size
