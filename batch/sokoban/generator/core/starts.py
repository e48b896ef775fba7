"""Chooses, among the positions that a search has proved, where a level could start."""

from mypy_extensions import i64

from batch.sokoban.generator.core.search import SQUARE_BITS, SQUARE_MASK, PullSearch


class Start:
    """A position of a search, in the squares of its layout."""

    def __init__(self, search: PullSearch, position: i64, cost: i64) -> None:
        self.boxes = search.box_sets.boxes_of(position >> SQUARE_BITS)
        self.player = position & SQUARE_MASK
        self.cost = cost
        self.off_goals = _off_goals(search, position >> SQUARE_BITS)


class Condition:
    """That a second search of the same layout has proved a cost from `least` to `most`."""

    def __init__(self, search: PullSearch, least: i64, most: i64) -> None:
        self.search = search
        self.least = least
        self.most = most

    def holds(self, start: Start) -> bool:
        return self.least <= self.search.cost_of(start.boxes, start.player) <= self.most


def best_start(
    search: PullSearch, least: i64, condition: Condition | None, offset: i64
) -> Start | None:
    """Of those that cost `least` or more, the costliest with the most boxes off their goals.

    Each layer is read from `offset` on, which decides between equals.
    """
    best: Start | None = None
    most_off_goals: i64 = 0
    cost: i64 = len(search.layers) - 1
    while cost >= least and most_off_goals < search.box_sets.box_count:
        layer = search.layers[cost]
        for index in range(offset, offset + len(layer)):
            position = layer[index % len(layer)]
            if _off_goals(search, position >> SQUARE_BITS) > most_off_goals:
                start = Start(search, position, cost)
                if condition is None or condition.holds(start):
                    best, most_off_goals = start, start.off_goals
        cost -= 1
    return best


def _off_goals(search: PullSearch, box_set: i64) -> i64:
    sets = search.box_sets
    count: i64 = 0
    for index in range(box_set * sets.box_count, (box_set + 1) * sets.box_count):
        if not search.layout.is_goal[sets.boxes[index]]:
            count += 1
    return count
