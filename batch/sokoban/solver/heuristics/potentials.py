"""The matching's dual: each vertex has a potential, which a push lowers by at most one.

What a push falls short of that is its slack. Any solution is exactly as long as the boxes'
potentials, less the targets' prices, plus its slack, whichever box goes to which target.
"""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, filled
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.move import arrival_of, origin_of
from batch.sokoban.solver.model.position import Position


class DualPotentials:
    """Any prices would do. Those of one position's matching give it the highest bound."""

    def __init__(self, direction: SearchDirection, position: Position) -> None:
        self.graph: Final = direction.graph
        self.prices: Final = filled(direction.board.size, INFINITE)  # by square
        self.by_vertex: Final = filled(direction.graph.count, INFINITE)
        self.total_price: i64 = 0
        matching = Matching(direction)
        matching.update(position)
        for target in range(matching.count):
            price = matching.prices[target]
            self.prices[direction.targets[target]] = price
            self.total_price += price
            for vertex in range(self.graph.count):
                potential = matching.table[vertex * matching.count + target] + price
                self.by_vertex[vertex] = min(self.by_vertex[vertex], potential)
            direction.budget.spend(self.graph.count)

    def of(self, box: i64, player: i64) -> i64:
        return self.by_vertex[self.graph.vertex_of(box, player)]

    def pushes_without_slack(self, position: Position) -> i64:
        total = -self.total_price
        for box in position.box_squares():
            total += self.of(box, position.player)
        return total

    def slack_of(self, push: i64, player: i64) -> i64:
        arrival = self.by_vertex[self.graph.vertices[arrival_of(push)]]
        return 1 + arrival - self.of(origin_of(push), player)

    def slack_of_staying(self, position: Position) -> i64:
        """The slack if the boxes, which are all on targets, end where they are."""
        slack: i64 = 0
        for box in position.box_squares():
            slack += self.prices[box] - self.of(box, position.player)
        return slack
