"""Where the boxes stand, against where they should."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.bounds.matching import Matching
from batch.sokoban.solver.features.feature import Feature
from batch.sokoban.solver.moves.move import VANISHES, arrival_of, destination_of, origin_of
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.workbench import Workbench

_FAR: Final = 1000
_ROUNDS: Final = 1  # of reassignment when foreseeing: more cost more than they gain


class SquareCosts(Feature):
    """The sum of a fixed cost for each square that holds a box."""

    def __init__(self, bench: Workbench, costs: vec[i64]) -> None:
        super().__init__(bench)
        self.costs: Final = costs

    def measure(self) -> i64:
        return self.position.count_on(self.costs)

    def foresee(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            arriving = i64(0) if move & VANISHES else self.costs[destination_of(move)]
            after[index] = self.now - self.costs[origin_of(move)] + arriving


def boxes_off(bench: Workbench, squares: vec[i64]) -> Feature:
    costs = filled(bench.board.size, 1)
    for square in squares:
        costs[square] = 0
    return SquareCosts(bench, costs)


def closeness_to(bench: Workbench, squares: vec[i64], pulling: bool) -> Feature:
    """Falls as the boxes get more pushes or pulls away from these squares."""
    terrain = bench.course.terrain
    distances = terrain.by_square(terrain.spread(squares, pulling))
    return SquareCosts(bench, vec[i64]([i64(0) if far == INFINITE else -far for far in distances]))


class MoveLength(Feature):
    """The pushes or pulls in the last move."""

    def measure(self) -> i64:
        return 0

    def foresee(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            after[index] = self.macros.lengths[index]


class MatchingDistance(Feature):
    """The pushes or pulls that would bring the boxes to the targets if none were in the way."""

    def __init__(self, bench: Workbench, table: vec[i64]) -> None:
        super().__init__(bench)
        self.matching: Final = Matching(bench.course, table)

    def measure(self) -> i64:
        return self.matching.update(self.position)

    def foresee(self, after: vec[i64]) -> None:
        terrain = self.bench.course.terrain
        released: i64 = NONE
        for index in range(self.macros.count):
            if self.now == INFINITE:
                after[index] = INFINITE
                continue
            move = self.macros.moves[index]
            if origin_of(move) != released:
                released = origin_of(move)
                self.matching.release(terrain.spot_of(released, self.position.player), _ROUNDS)
            total = self.matching.total_with(terrain.spots[arrival_of(move)])
            after[index] = min(total, self.now + _FAR)

    def size_in_bytes(self) -> i64:
        return 8 * (len(self.after) + len(self.matching.table))
