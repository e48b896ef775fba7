"""Progress along the solutions that groups of boxes have when they are alone on the board."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.containers.int_map import IntMap
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.model.move import destination_of, origin_of
from batch.sokoban.solver.successors.search_context import SearchContext


class Path:
    """The pushes that solve one group. Its boxes are known by their hash."""

    def __init__(self, keys: vec[i64], boxes: vec[i64], pushes: vec[i64]) -> None:
        self.pushes: Final = pushes
        self.done: Final = IntMap()
        self.hash: i64 = 0  # in the position last measured
        for box in boxes:
            self.hash ^= keys[box]
        self.done.put(self.hash, 0)
        for index in range(len(pushes)):
            self.hash ^= keys[origin_of(pushes[index])] ^ keys[destination_of(pushes[index])]
            self.done.put(self.hash, index + 1)

    def pushes_left(self, boxes_hash: i64) -> i64:
        """Off the path, it is one more than at its start."""
        return len(self.pushes) - self.done.get(boxes_hash)


class PushesLeft(Feature):
    """The pushes left on all the paths. `groups` has the index of each square's path."""

    def __init__(self, context: SearchContext, groups: vec[i64], paths: list[Path]) -> None:
        super().__init__(context)
        self.groups: Final = groups
        self.paths: Final = paths

    def measure(self) -> i64:
        for path in self.paths:
            path.hash = 0
        for box in self.position.box_squares():
            self.paths[self.groups[box]].hash ^= self.context.board.box_keys[box]
        total: i64 = 0
        for path in self.paths:
            total += path.pushes_left(path.hash)
        return total

    def measure_moves(self, after: vec[i64]) -> None:
        keys = self.context.board.box_keys
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            path = self.paths[self.groups[origin_of(move)]]
            moved = path.hash ^ keys[origin_of(move)] ^ keys[destination_of(move)]
            after[index] = self.now - path.pushes_left(path.hash) + path.pushes_left(moved)
        self.budget.spend(8 * self.macros.count)

    def wanted_squares(self) -> vec[i64]:
        """Where each path's next box comes to rest."""
        self.measure()
        squares = vec[i64]()
        for path in self.paths:
            index = path.done.get(path.hash)
            if NONE < index < len(path.pushes):
                squares = append(squares, destination_of(path.pushes[index]))
        return squares
