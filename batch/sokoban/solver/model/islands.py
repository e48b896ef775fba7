"""Tells in constant time which sides of a box the player can walk between.

An island is a group of walls and boxes that touch, corners included. A box cuts the floor in two
exactly when it touches one island twice; when it joins two islands, it only breaks a loop:

    #######      #######
    #  #  #      #     #      So no flood fill is needed for each square that a box may move to,
    #  $  #      # #$###      only the islands of the position with that box lifted off.
    #######      #     #
                 #######
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.containers.arrays import NONE, bit, copied, filled
from batch.sokoban.solver.model.board import BOX, FREE, WALL, Board, flood
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.model.ring import (
    MAY_BRIDGE,
    SHAPES,
    arc_place,
    gap_count,
    gap_sides,
    ring_steps,
)

_ID_BITS: Final = 16
_ID_MASK: Final = (1 << _ID_BITS) - 1


class WallIslands:
    """The islands and rings of the board without boxes."""

    def __init__(self, board: Board, grid: vec[i64]) -> None:
        self.ring_steps: Final = ring_steps(board.width)
        self.ids: Final = filled(board.size, NONE)
        self.rings: Final = filled(board.size, 0)
        self.touched: Final = filled(4 * board.size, NONE)  # up to four islands for each square
        self.count: i64 = 0
        unlabelled = copied(grid)
        for square in board.floor:
            for place in range(i64(8)):
                neighbour = square + self.ring_steps[place]
                if grid[neighbour] == WALL:
                    if self.ids[neighbour] == NONE:
                        for wall in flood(unlabelled, neighbour, self.ring_steps, FREE):
                            self.ids[wall] = self.count
                        self.count += 1
                    self.rings[square] |= bit(place)
                    slot = 4 * square
                    while self.touched[slot] != NONE and self.touched[slot] != self.ids[neighbour]:
                        slot += 1
                    self.touched[slot] = self.ids[neighbour]


class Islands:
    """The islands of a position, with one box lifted off if `lift` was called."""

    def __init__(self, board: Board, walls: WallIslands, budget: Budget) -> None:
        self.walls: Final = walls
        self.budget: Final = budget
        self.ring_steps: Final = walls.ring_steps
        self.ids: Final = copied(walls.ids)
        self.rings = copied(walls.rings)
        self.contacts: Final = filled(8 * (len(board.boxes) + 1), 0)
        # Union-find forests: with every box, and without the lifted one.
        self.whole: Final = filled(walls.count + len(board.boxes) + 1, 0)
        self.without_lifted: Final = filled(len(self.whole), 0)
        self.parents = self.whole
        self.is_whole_joined = False
        self.contact_count: i64 = 0
        self.id_count: i64 = walls.count
        self.lifted: i64 = NONE  # also for a lifted box that held nothing together
        self.is_joined = False
        # What a box on the square last given to `sides_joined` would do.
        self.regions_added: i64 = 0
        self.loops_broken: i64 = 0

    def scan(self, position: Position) -> None:
        walls = self.walls
        ids = self.ids
        contacts = self.contacts
        self.rings = copied(walls.rings)
        self.id_count = walls.count + position.count
        for index in range(position.count):
            ids[position.boxes[index]] = walls.count + index
            self._toggle(position.boxes[index])
        count: i64 = 0
        for index in range(position.count):
            box = position.boxes[index]
            for slot in range(4 * box, 4 * box + 4):
                if walls.touched[slot] == NONE:
                    break
                contacts[count] = ids[box] << _ID_BITS | walls.touched[slot]
                count += 1
            if self.rings[box] != walls.rings[box]:
                for place in range(i64(4)):  # the other half of the ring is the other box's job
                    neighbour = box + self.ring_steps[place]
                    if position.grid[neighbour] == BOX:
                        contacts[count] = ids[box] << _ID_BITS | ids[neighbour]
                        count += 1
        self.contact_count = count
        self.lifted = NONE
        self.is_joined = False
        self.is_whole_joined = False
        self.budget.spend(20 + 10 * position.count)

    def lift(self, box: i64) -> None:
        self._toggle(box)
        self.lifted = self.ids[box] if MAY_BRIDGE[self.rings[box]] else i64(NONE)
        self.is_joined = False

    def put_back(self, box: i64) -> None:
        self._toggle(box)
        self.lifted = NONE
        self.is_joined = False

    def broken_loops(self) -> i64:
        """How many loops round walls the boxes break."""
        self._join()
        broken: i64 = 0
        for island in range(self.walls.count):
            if self.parents[island] != island:
                broken += 1
        return broken

    def sides_joined(self, square: i64, side: i64) -> i64:
        """The sides, as four bits, that a player on one side of a box here can walk to."""
        shape = SHAPES[4 * self.rings[square] + side]
        gaps = gap_count(shape)
        self.regions_added = 0
        self.loops_broken = 0
        sides = gap_sides(shape, 0)
        if gaps == 1:
            return sides
        if not self.is_joined:
            self._join()
        # With fewer than four arcs, the missing ones are numbers that no island has.
        first = self._island_after(square, shape, 0)
        second = self._island_after(square, shape, 1)
        third = self._island_after(square, shape, 2) if gaps > 2 else i64(-1)
        fourth = self._island_after(square, shape, 3) if gaps > 3 else i64(-2)
        self._count(first, False)
        self._count(second, second == first)
        self._count(third, third in (first, second))
        self._count(fourth, fourth in (first, second, third))
        self.loops_broken = max(self.loops_broken - 1, 0)
        # Two gaps are joined unless one island lies both ways round between them.
        if first != second and first != third and first != fourth:
            sides |= gap_sides(shape, 1)
        if first != third and first != fourth and second != third and second != fourth:
            sides |= gap_sides(shape, 2)
        if first != fourth and second != fourth and third != fourth:
            sides |= gap_sides(shape, 3)
        return sides

    def _count(self, island: i64, is_repeat: bool) -> None:
        if is_repeat:
            self.regions_added += 1
        elif 0 <= island < self.walls.count:
            self.loops_broken += 1

    def _island_after(self, square: i64, shape: i64, gap: i64) -> i64:
        step = self.ring_steps[arc_place(shape, gap)]
        return _root(self.parents, self.ids[square + step])

    def _toggle(self, box: i64) -> None:
        rings = self.rings
        below = self.ring_steps[4]
        rings[box + below] ^= 1
        rings[box + below - 1] ^= 2
        rings[box - 1] ^= 4
        rings[box - below - 1] ^= 8
        rings[box - below] ^= 16
        rings[box - below + 1] ^= 32
        rings[box + 1] ^= 64
        rings[box + below + 1] ^= 128

    def _join(self) -> None:
        """The lowest number is the root, so an island with a wall is named by one."""
        lifted = self.lifted
        parents = self.whole if lifted == NONE else self.without_lifted
        self.parents = parents
        self.is_joined = True
        if lifted == NONE:
            if self.is_whole_joined:
                return
            self.is_whole_joined = True
        for island in range(self.id_count):
            parents[island] = island
        for index in range(self.contact_count):
            one = self.contacts[index] >> _ID_BITS
            other = self.contacts[index] & _ID_MASK
            if one != lifted and other != lifted:
                one = _root(parents, one)
                other = _root(parents, other)
                parents[max(one, other)] = min(one, other)
        self.budget.spend(5 + (self.id_count >> 2) + self.contact_count)


def _root(parents: vec[i64], island: i64) -> i64:
    while (parent := parents[island]) != island:
        parents[island] = parents[parent]
        island = parent
    return island
