"""A heuristic tells a feature-space search which positions and moves it prefers."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, filled
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.successors.search_context import SearchContext

NEVER: Final = 1 << 62

# Where a position's moves wait.
ONE_BUCKET: Final = 0
BY_CELL: Final = 1
BY_BEST_ANCESTOR: Final = 2  # so that a setback opens no bucket of its own


class Term:
    """A feature's part in a heuristic. The features that are axes span the feature space."""

    def __init__(self, feature: Feature, weight: i64, is_axis: bool = False) -> None:
        self.feature: Final = feature
        self.weight: Final = weight
        self.is_axis: Final = is_axis


class Heuristic:
    """A position's rank is the weighted sum of its features, and its feature cell is the values
    of those that are axes.

    A move waits by the rank that it leads to, plus `stale_cost` for each doubling of the times
    that its kind, which `aspects` decide, has been tried in its cell. The first term measures
    progress: a partial expansion prefers the boxes that can improve it.
    """

    def __init__(
        self,
        context: SearchContext,
        terms: list[Term],
        stale_cost: i64,
        aspects: i64,
        bucketing: i64,
        is_patient: bool = True,
        few_boxes: i64 = 12,
    ) -> None:
        self.context: Final = context
        self.terms: Final = terms
        self.stale_cost: Final = stale_cost
        self.aspects = aspects
        self.bucketing: Final = bucketing
        self.is_patient: Final = is_patient  # a round goes on for as long as the rank improves
        self.few_boxes: Final = few_boxes  # with more that can move, expansion is partial
        self.ranks = vec[i64]()  # after each move that the context lists

    def rank_moves(self) -> i64:
        """Fill `ranks`, and return the position's own; NEVER if a feature shows it dead."""
        macros = self.context.macros
        if len(self.ranks) < macros.count:
            self.ranks = filled(len(macros.moves), 0)
        ranks = self.ranks
        for index in range(macros.count):
            ranks[index] = 0
        rank: i64 = 0
        for term in self.terms:
            feature = term.feature
            feature.update()
            if feature.now == INFINITE:
                return NEVER
            weight = term.weight
            rank += weight * feature.now
            after = feature.after
            for index in range(macros.count):
                ranks[index] += weight * after[index]
        return rank

    def feature_cell(self) -> i64:
        cell: i64 = 0
        for term in self.terms:
            if term.is_axis:
                cell = (cell * 251 + term.feature.now) & 0xFFFFFFFF
        return cell

    def size_in_bytes(self) -> i64:
        size = 8 * len(self.ranks)
        for term in self.terms:
            size += term.feature.size_in_bytes()
        return size
