"""What follows once boxes frozen on their goals are counted as walls.

#######
#..*  @     The frozen box has sealed two goals in, although every box is free or on a goal.
###*###
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, copied
from batch.sokoban.solver.containers.int_map import IntMap
from batch.sokoban.solver.model.board import BOX, FREE, WALL
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.model.push_graph import PushGraph
from batch.sokoban.solver.successors.freeze import Freeze


class FrozenWalls:
    """For each set of frozen boxes, the squares that must be empty and those that must be full."""

    def __init__(self, direction: SearchDirection) -> None:
        self.direction: Final = direction
        self.freeze: Final = Freeze(direction)
        self.places = IntMap()
        self.words = vec[i64]()  # for each set: the set itself, the dead squares, the needed ones

    def is_dead(self, position: Position) -> bool:
        board = self.direction.board
        grid = self.freeze.find_all(position)
        if not self.freeze.frozen_count:
            return False
        frozen = self.freeze.frozen[: self.freeze.frozen_count]
        key: i64 = 0
        for box in frozen:
            if not self.direction.is_target[box]:
                return True
            key ^= board.box_keys[box]
        place = self.places.get(key)
        if place == NONE:
            place = len(self.words)
            self.places.put(key, place)
            for squares in (frozen, self._dead_squares(grid), self._unfillable_goals(grid)):
                self.words = extend(self.words, board.pack(squares))
        count = board.word_count
        is_dead = False
        for word in range(count):
            boxes = position.words[word]
            if self.words[place + word] & ~boxes:
                return False  # another set with the same hash
            if self.words[place + count + word] & boxes:
                is_dead = True
            if self.words[place + 2 * count + word] & ~boxes:
                is_dead = True
        return is_dead

    def _dead_squares(self, grid: vec[i64]) -> vec[i64]:
        board = self.direction.board
        nearest = PushGraph(board, grid, self.direction.budget).nearest(board.goals, True)
        dead = vec[i64]()
        for square in board.floor:
            is_cut_off = grid[square] != WALL and nearest[square] == INFINITE
            if is_cut_off and not self.direction.is_target[square]:
                dead = append(dead, square)
        return dead

    def _unfillable_goals(self, walled: vec[i64]) -> vec[i64]:
        """Fill the goals and keep removing boxes that could be pulled: the rest cannot be pushed
        into place, so they must be there already."""
        board = self.direction.board
        grid = copied(walled)
        left = vec[i64]([goal for goal in board.goals if walled[goal] == FREE])
        for goal in left:
            grid[goal] = BOX
        before = len(left) + 1
        while len(left) < before:
            before = len(left)
            self.direction.budget.spend(4 * before)
            for goal in left:
                for step in board.steps:
                    if grid[goal + step] == FREE and grid[goal + 2 * step] == FREE:
                        grid[goal] = FREE
            left = vec[i64]([goal for goal in left if grid[goal] == BOX])
        return left

    def size_in_bytes(self) -> i64:
        return 8 * len(self.words) + self.places.size_in_bytes()
