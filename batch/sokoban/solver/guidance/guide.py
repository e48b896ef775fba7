"""A guide tells a feature-space search which positions and moves it prefers."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.features.feature import Feature
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.workbench import Workbench

NEVER: Final = 1 << 62

# Where a position's moves wait.
IN_ONE_CELL: Final = 0
IN_OWN_NICHE: Final = 1
WITH_BEST_ANCESTOR: Final = 2  # so that a setback opens no cell of its own


class Term:
    """A feature's part in a guide. The features that are axes span the feature space."""

    def __init__(
        self, feature: Feature, weight: i64, is_axis: bool = False, advises: bool = False
    ) -> None:
        self.feature: Final = feature
        self.weight: Final = weight
        self.is_axis: Final = is_axis
        self.advises: Final = advises


class Guide:
    """A position's rank is the weighted sum of its features, and its niche is their axes' values.

    A move waits by the rank that it leads to, plus `stale_cost` for each doubling of the times
    that its kind, which `aspects` decide, has been tried in its niche. With an
    `unadvised_cost`, each advising feature nominates one move, and every other move costs that
    much more, for itself and for all that follow from it.
    """

    def __init__(
        self,
        bench: Workbench,
        terms: list[Term],
        stale_cost: i64,
        aspects: i64,
        filing: i64,
        unadvised_cost: i64 = 0,
    ) -> None:
        self.bench: Final = bench
        self.terms: Final = terms
        self.stale_cost: Final = stale_cost
        self.aspects = aspects
        self.filing: Final = filing
        self.unadvised_cost: Final = unadvised_cost
        self.ranks = vec[i64]()  # after each move that the workbench lists

    def rank_moves(self) -> i64:
        """Fill `ranks`, and return the position's own; NEVER if a feature shows it dead."""
        macros = self.bench.macros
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

    def niche(self) -> i64:
        niche: i64 = 0
        for term in self.terms:
            if term.is_axis:
                niche = (niche * 251 + term.feature.now) & 0xFFFFFFFF
        return niche

    def advised_moves(self) -> vec[i64]:
        """The indexes of the moves that the advisors nominate."""
        nominees = vec[i64]()
        for term in self.terms:
            if term.advises:
                nominee = self._nominee(term.feature)
                if nominee != NONE and nominee not in nominees:
                    nominees = append(nominees, nominee)
        return nominees

    def _nominee(self, feature: Feature) -> i64:
        """The best move that improves a feature and does not harm the first one."""
        ranks = self.ranks
        after = feature.after
        first = self.terms[0].feature
        best: i64 = NONE
        lowest: i64 = NEVER
        for index in range(self.bench.macros.count):
            improves = after[index] < feature.now
            if improves and ranks[index] < lowest and first.after[index] <= first.now:
                best = index
                lowest = ranks[index]
        self.bench.meter.spend(self.bench.macros.count)
        return best

    def size_in_bytes(self) -> i64:
        size = 8 * len(self.ranks)
        for term in self.terms:
            size += term.feature.size_in_bytes()
        return size
