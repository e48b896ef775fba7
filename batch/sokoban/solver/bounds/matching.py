"""The cheapest way to give every box its own target: a lower bound on the pushes left.

The Hungarian method, kept up to date: only boxes that have moved are assigned again. A box is
known by its spot, so the distances take the player's side of it into account.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.course import Course
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, filled

_UNREACHED: Final = 1 << 60


class Matching:
    def __init__(self, course: Course, table: vec[i64]) -> None:
        count = len(course.targets)
        self.terrain: Final = course.terrain
        self.meter: Final = course.meter
        self.table: Final = table
        self.count: Final = count
        self.holder: Final = filled(count, NONE)  # the spot assigned to each target
        self.target_of: Final = filled(course.terrain.count, NONE)
        self.prices: Final = filled(count, 0)  # no box would rather pay another's distance + price
        self.total: i64 = 0
        self.spots: Final = filled(count, 0)
        self.is_present: Final = filled(course.terrain.count, 0)
        self.costs: Final = filled(count, 0)
        self.came_from: Final = filled(count, 0)
        self.is_settled: Final = filled(count, 0)
        self.offers: Final = filled(count, 0)

    def update(self, position: Position) -> i64:
        """The total distance for this position; INFINITE if the boxes cannot all be placed."""
        for index in range(self.count):
            self.spots[index] = self.terrain.spot_of(position.boxes[index], position.player)
        return self.update_spots(self.spots)

    def update_spots(self, spots: vec[i64]) -> i64:
        is_present = self.is_present
        for spot in spots:
            is_present[spot] = 1
        for target in range(self.count):
            spot = self.holder[target]
            if spot != NONE and not is_present[spot]:
                self.holder[target] = NONE
                self.target_of[spot] = NONE
        for spot in spots:
            is_present[spot] = 0
        self.meter.spend(10 + 5 * self.count)
        for spot in spots:
            if self.target_of[spot] == NONE and not self._assign(spot):
                return INFINITE
        self.total = 0
        for target in range(self.count):
            self.total += self.table[self.holder[target] * self.count + target]
        return self.total

    def _assign(self, newcomer: i64) -> bool:
        """Dijkstra over targets, for the cheapest chain of boxes that make room."""
        count = self.count
        table = self.table
        prices = self.prices
        holder = self.holder
        costs = self.costs
        came_from = self.came_from
        is_settled = self.is_settled
        for target in range(count):
            costs[target] = _UNREACHED
            is_settled[target] = 0
        spot = newcomer
        last: i64 = NONE
        offset: i64 = 0
        while spot != NONE:
            self.meter.spend(4 + count)
            cheapest: i64 = NONE
            lowest: i64 = _UNREACHED
            for target in range(count):
                if is_settled[target]:
                    continue
                distance = table[spot * count + target]
                cost = costs[target]
                if distance != INFINITE and offset + distance + prices[target] < cost:
                    cost = offset + distance + prices[target]
                    costs[target] = cost
                    came_from[target] = last
                if cost < lowest or (cost == lowest < _UNREACHED and holder[target] == NONE):
                    lowest = cost
                    cheapest = target
            if cheapest == NONE:
                return False
            last = cheapest
            is_settled[last] = 1
            spot = holder[last]
            if spot != NONE:
                offset = lowest - table[spot * count + last] - prices[last]
        for target in range(count):
            if is_settled[target]:
                prices[target] += costs[last] - costs[target]
        while last != NONE:
            before = came_from[last]
            spot = newcomer if before == NONE else holder[before]
            holder[last] = spot
            self.target_of[spot] = last
            last = before
        return True

    def release(self, spot: i64, rounds: i64) -> None:
        """Prepare `total_with` for moving the box on this spot.

        With no rounds it will give a lower bound, and with one for each box the exact total.
        In between it gives an upper bound, in which at most `rounds` other boxes change target.
        """
        count = self.count
        table = self.table
        prices = self.prices
        offers = self.offers
        is_settled = self.is_settled
        costs = self.costs
        vacant = self.target_of[spot]
        rest = self.total - table[spot * count + vacant] - prices[vacant]
        for target in range(count):
            costs[target] = _UNREACHED if rounds else 0
            is_settled[target] = 0
        costs[vacant] = 0
        rounds = min(rounds, count - 1)
        self.meter.spend((2 + rounds) * count)
        for _turn in range(rounds):
            is_settled[vacant] = 1
            base = costs[vacant] + prices[vacant]
            cheapest: i64 = NONE
            lowest: i64 = _UNREACHED
            for target in range(count):
                if is_settled[target]:
                    continue
                row = self.holder[target] * count
                if table[row + vacant] != INFINITE:
                    cost = base + table[row + vacant] - table[row + target] - prices[target]
                    costs[target] = min(costs[target], cost)
                if costs[target] < lowest:
                    lowest = costs[target]
                    cheapest = target
            if cheapest == NONE:
                break
            vacant = cheapest
        for target in range(count):
            offers[target] = rest + prices[target] + costs[target]

    def total_with(self, spot: i64) -> i64:
        """The total once the released box is on this spot."""
        table = self.table
        offers = self.offers
        row = spot * self.count
        lowest: i64 = INFINITE
        for target in range(self.count):
            distance = table[row + target]
            if distance != INFINITE:
                lowest = min(lowest, distance + offers[target])
        self.meter.spend(2 + (self.count >> 1))
        return lowest
