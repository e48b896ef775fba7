"""What follows once boxes frozen on their goals are counted as walls.

#######
#..*  @     The frozen box has sealed two goals in, although every box is free or home.
###*###
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.board import BOX, FREE, WALL
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.deadlocks.freeze import Freeze
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, copied, filled
from batch.sokoban.solver.tables.int_map import IntMap
from batch.sokoban.solver.terrain import Terrain


class WalledBoards:
    """For each set of frozen boxes, the squares that must be empty and those that must be full."""

    def __init__(self, course: Course) -> None:
        self.course: Final = course
        self.freeze: Final = Freeze(course)
        self.places = IntMap()
        self.words = vec[i64]()  # for each set: the set itself, the dead squares, the needed ones

    def is_dead(self, position: Position) -> bool:
        board = self.course.board
        cells = self.freeze.find_all(position)
        if not self.freeze.frozen_count:
            return False
        frozen = self.freeze.frozen[: self.freeze.frozen_count]
        key: i64 = 0
        for box in frozen:
            if not self.course.is_target[box]:
                return True
            key ^= board.box_keys[box]
        place = self.places.get(key)
        if place == NONE:
            place = len(self.words)
            self.places.put(key, place)
            self._pack(frozen)
            self._pack(self._dead_squares(cells))
            self._pack(self._unfillable_goals(cells))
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

    def _dead_squares(self, cells: vec[i64]) -> vec[i64]:
        board = self.course.board
        terrain = Terrain(board, cells, self.course.meter)
        nearest = terrain.by_square(terrain.spread(board.goals, True))
        dead = vec[i64]()
        for square in board.floor:
            is_cut_off = cells[square] != WALL and nearest[square] == INFINITE
            if is_cut_off and not self.course.is_target[square]:
                dead = append(dead, square)
        return dead

    def _unfillable_goals(self, walled: vec[i64]) -> vec[i64]:
        """Fill the goals and keep removing boxes that could be pulled: the rest cannot be pushed
        into place, so they must be there already."""
        board = self.course.board
        cells = copied(walled)
        left = vec[i64]([goal for goal in board.goals if walled[goal] == FREE])
        for goal in left:
            cells[goal] = BOX
        before = len(left) + 1
        while len(left) < before:
            before = len(left)
            self.course.meter.spend(4 * before)
            for goal in left:
                for step in board.steps:
                    if cells[goal + step] == FREE and cells[goal + 2 * step] == FREE:
                        cells[goal] = FREE
            left = vec[i64]([goal for goal in left if cells[goal] == BOX])
        return left

    def _pack(self, squares: vec[i64]) -> None:
        board = self.course.board
        words = filled(board.word_count, 0)
        for square in squares:
            words[board.word_of[square]] |= board.bit_of[square]
        for word in words:
            self.words = append(self.words, word)

    def size_in_bytes(self) -> i64:
        return 8 * len(self.words) + self.places.size_in_bytes()
