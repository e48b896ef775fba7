"""The matching as a landscape: each spot has a height, and a push lowers a box by at most one.

A push that fails to is wasted by the difference. Any solution is exactly as long as the boxes'
heights, less the targets' prices, plus its waste, whichever box goes to which target.
"""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.bounds.matching import Matching
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.moves.move import arrival_of, origin_of
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import INFINITE, filled


class Heights:
    """Any prices would do. Those of one position's matching give it the highest bound."""

    def __init__(self, course: Course, position: Position) -> None:
        self.terrain: Final = course.terrain
        self.prices: Final = filled(course.board.size, INFINITE)  # by square
        self.by_spot: Final = filled(course.terrain.count, INFINITE)
        self.total_price: i64 = 0
        matching = Matching(course, course.distances())
        matching.update(position)
        for target in range(matching.count):
            price = matching.prices[target]
            self.prices[course.targets[target]] = price
            self.total_price += price
            for spot in range(self.terrain.count):
                height = matching.table[spot * matching.count + target] + price
                self.by_spot[spot] = min(self.by_spot[spot], height)
            course.meter.spend(self.terrain.count)

    def of(self, box: i64, player: i64) -> i64:
        return self.by_spot[self.terrain.spot_of(box, player)]

    def pushes_without_waste(self, position: Position) -> i64:
        total = -self.total_price
        for box in position.box_squares():
            total += self.of(box, position.player)
        return total

    def waste_of(self, push: i64, player: i64) -> i64:
        arrival = self.by_spot[self.terrain.spots[arrival_of(push)]]
        return 1 + arrival - self.of(origin_of(push), player)

    def waste_of_staying(self, position: Position) -> i64:
        """What is wasted if the boxes, which are all on targets, end where they are."""
        waste: i64 = 0
        for box in position.box_squares():
            waste += self.prices[box] - self.of(box, position.player)
        return waste
