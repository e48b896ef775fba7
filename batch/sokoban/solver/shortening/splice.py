"""Joins the best parts of solutions wherever they pass through the same arrangement of boxes.

A solution that comes back to an arrangement is so joined to itself, and loses the loop.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, filled, reversed_copy
from batch.sokoban.solver.containers.heap import Heap
from batch.sokoban.solver.model.move import origin_of, play
from batch.sokoban.solver.model.transpositions import TranspositionTable
from batch.sokoban.solver.model.walks import Walks, player_square_for
from batch.sokoban.solver.shortening.objective import Objective
from batch.sokoban.solver.successors.search_context import SearchContext

_NO_PLAYER: Final = 0
_UNREACHED: Final = 1 << 62


def splice(context: SearchContext, objective: Objective, solutions: list[vec[i64]]) -> vec[i64]:
    graph = _SolutionGraph(context)
    for pushes in solutions:
        graph.add(pushes)
    return graph.cheapest(objective)


class _SolutionGraph:
    """Arrangements, and the pushes between them. Edge 0 is no push, and leads to the start."""

    def __init__(self, context: SearchContext) -> None:
        self.board: Final = context.board
        self.budget: Final = context.budget
        self.position: Final = context.position
        self.arrangements: Final = TranspositionTable(context.board)
        self.edges_from: Final[list[list[int]]] = []
        self.pushes = filled(1, NONE)  # by edge
        self.leads_to = filled(1, 0)
        self.solved: i64 = NONE

    def add(self, pushes: vec[i64]) -> None:
        self.position.set_up(self.board.boxes, self.board.player)
        arrangement = self._arrangement()
        for push in pushes:
            edges = self.edges_from[arrangement]
            play(self.position, push)
            arrangement = self._arrangement()
            if not any(self.pushes[edge] == push for edge in edges):
                edges.append(len(self.pushes))
                self.pushes = append(self.pushes, push)
                self.leads_to = append(self.leads_to, arrangement)
            self.budget.spend(60)
        self.solved = arrangement

    def _arrangement(self) -> i64:
        number = self.arrangements.find(self.position, _NO_PLAYER)
        if number == NONE:
            number = self.arrangements.add(self.position, _NO_PLAYER)
            self.edges_from.append([])
        return number

    def cheapest(self, objective: Objective) -> vec[i64]:
        """Dijkstra's search over edges, since the last push says where the player stands."""
        walks = Walks(self.board)
        costs = filled(len(self.pushes), _UNREACHED)
        previous = filled(len(self.pushes), NONE)
        queue = Heap()
        edge: i64 = 0
        costs[edge] = 0
        while self.leads_to[edge] != self.solved:
            self.arrangements.load(self.leads_to[edge], self.position)
            self.position.player = origin_of(self.pushes[edge]) if edge else self.board.player
            for onward in self.edges_from[self.leads_to[edge]]:
                square = player_square_for(self.board, self.pushes[onward])
                walks.explore(self.position, square)
                self.budget.spend(60 + 3 * walks.count)
                if walks.reaches(square):
                    cost = costs[edge] + objective.cost(1, walks.lengths[square])
                    if cost < costs[onward]:
                        costs[onward] = cost
                        previous[onward] = edge
                        queue.push(cost, onward)
            edge = queue.pop()
        backwards = vec[i64]()
        while edge:
            backwards = append(backwards, self.pushes[edge])
            edge = previous[edge]
        return reversed_copy(backwards)
