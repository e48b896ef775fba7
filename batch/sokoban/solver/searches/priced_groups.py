"""A lower bound on the slack from groups of boxes, each searched as if it were alone.

    ###########
    #         #
    # $$   .. #      Each pair needs a detour of its own. One search for all four boxes would try
    #         #      every detour of one pair with every detour of the other.
    # $$ @ .. #
    #         #
    ###########

The goals' prices make a box's slack its own, whichever goal it takes, so the groups' slacks add up.
"""

from typing import Final, NamedTuple

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.searches.detours import DetourSearch
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.successors.search_context import SearchContext

Group = frozenset[int]

_FIRST_SIZE: Final = 12
_MOST_GAP: Final = 6  # boxes further apart seldom hinder each other
_WORK_PER_PAIR: Final = 30_000  # of boxes in a group


class Merger(NamedTuple):
    gap: int
    one: Group
    other: Group


class PricedGroups(Search):
    """It keeps merging the two groups that gain most by it. Once all are too large to merge, it
    allows larger ones."""

    def __init__(self, context: SearchContext, slacks: vec[i64], exits: vec[i64]) -> None:
        self.context: Final = context
        self.slacks: Final = slacks
        self.exits: Final = exits
        self.groups = [frozenset([int(box)]) for box in context.direction.sources]
        self.slack_of: Final[dict[Group, int]] = {}
        self.most_boxes: i64 = _FIRST_SIZE
        self.mergers: list[Merger] = []
        self.untried = self.groups.copy()
        self.search: DetourSearch | None = None
        self.least: i64 = 0  # no solution has less slack

    def run(self, work: i64) -> None:
        if not self.untried:
            self._merge_the_best()
            self._list_mergers()
            return
        group = self.untried[-1]
        if self.search is None:
            boxes = vec[i64](sorted(group))
            self.search = DetourSearch(self.context, self.slacks, self.exits, boxes)
        allowance = _WORK_PER_PAIR * len(group) * len(group)
        self.search.run(min(work, allowance - self.search.spent))
        if self.search.is_finished() or self.search.spent >= allowance:
            self.slack_of[self.untried.pop()] = self.search.least
            self.search = None

    def is_finished(self) -> bool:
        return (
            not self.mergers
            and self.most_boxes > 2 * len(self.context.direction.sources) + _FIRST_SIZE
        )

    def size_in_bytes(self) -> i64:
        searching = i64(0) if self.search is None else self.search.size_in_bytes()
        return searching + 800 * len(self.slack_of)

    def free_memory(self) -> bool:
        return self.search is not None and self.search.free_memory()

    def _gain(self, merger: Merger) -> int:
        apart = self.slack_of[merger.one] + self.slack_of[merger.other]
        return self.slack_of[merger.one | merger.other] - apart

    def _merge_the_best(self) -> None:
        """A search that was cut short may show less than its parts do, but the sum still holds."""
        if self.mergers:
            best = max(self.mergers, key=self._gain)
            merged = best.one | best.other
            self.slack_of[merged] -= min(self._gain(best), 0)
            self.groups = [group for group in self.groups if not group <= merged] + [merged]
        self.least = sum(self.slack_of[group] for group in self.groups)

    def _list_mergers(self) -> None:
        """The nearest and smallest come first, and so win ties."""
        self.mergers = [
            Merger(gap, one, other)
            for index, one in enumerate(self.groups)
            for other in self.groups[:index]
            if len(one) + len(other) <= self.most_boxes
            and (gap := self._gap(one, other)) <= _MOST_GAP
        ]
        self.mergers.sort(key=lambda merger: (merger.gap, len(merger.one) + len(merger.other)))
        merged = [merger.one | merger.other for merger in self.mergers]
        self.untried = [group for group in merged if group not in self.slack_of]
        if not self.mergers:
            self.most_boxes += self.most_boxes // 2

    def _gap(self, one: Group, other: Group) -> int:
        width = self.context.board.width
        self.context.budget.spend(20 + 4 * len(one) * len(other))
        return min(
            abs(a // width - b // width) + abs(a % width - b % width) for a in one for b in other
        )
