"""The matching's dual: each vertex has a potential, which a push lowers by at most one.

What a push falls short of that is its slack. Any solution is exactly as long as the boxes'
potentials, less the targets' prices, plus its slack, whichever box goes to which target.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.position import Position


class DualPotentials:
    """Any prices would do. Those of the first position's matching give it the highest bound."""

    def __init__(self, direction: SearchDirection) -> None:
        board = direction.board
        graph = direction.graph
        self.direction: Final = direction
        self.prices: Final = filled(board.size, INFINITE)  # by square
        self.by_vertex: Final = filled(graph.count, INFINITE)
        position = Position(board)
        position.set_up(direction.sources, direction.first_players()[0])
        matching = Matching(direction)
        self.pushes_without_slack: Final[i64] = matching.update(position)
        for target in range(matching.count):
            price = matching.prices[target]
            self.prices[direction.targets[target]] = price
            for vertex in range(graph.count):
                potential = matching.table[vertex * matching.count + target] + price
                self.by_vertex[vertex] = min(self.by_vertex[vertex], potential)
            direction.budget.spend(graph.count)

    def lowest_on(self, square: i64) -> i64:
        first_vertex = self.direction.graph.first_vertex
        lowest: i64 = INFINITE
        for vertex in range(first_vertex[square], first_vertex[square + 1]):
            lowest = min(lowest, self.by_vertex[vertex])
        return lowest

    def slacks(self) -> vec[i64]:
        """The slack of every single move, by 4 * destination + side."""
        direction = self.direction
        vertices = direction.graph.vertices
        slacks = filled(len(vertices), INFINITE)
        for square in direction.board.floor:
            for side in range(i64(4)):
                arrival = 4 * (square + direction.box_steps[side]) + side
                if vertices[4 * square + side] != NONE and direction.is_live[arrival]:
                    before = self.by_vertex[vertices[4 * square + side]]
                    slacks[arrival] = 1 + self.by_vertex[vertices[arrival]] - before
        return slacks
