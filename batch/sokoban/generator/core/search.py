"""A breadth-first search backward from the solved board, which proves each position's cost.

A position's *waste* is its cost less its lower bound, and no step lowers it. A layer that is too
wide keeps its least wasteful positions, and from then on the search takes nothing more wasteful
than the best that it dropped. A cheaper way to a position would have less waste all along, so
none of it was dropped: every cost found is the least.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from batch.sokoban.generator.core.box_sets import BOX, NONE, UNSEEN, BoxSets
from batch.sokoban.generator.core.layout import LETTERS, Layout

# A position is one number: its set of boxes, and in the low bits the player's square.
SQUARE_BITS: Final = 14
SQUARE_MASK: Final = (1 << SQUARE_BITS) - 1
UNLIMITED: Final = 1 << 40
_WORK_A_PULL: Final = 4  # where a step of the player is 1
_MARKS_A_WORK: Final = 8


class PullSearch:
    """Counts moves, or else pushes. A position's mark is `4 * cost + its next direction`."""

    def __init__(self, layout: Layout, counts_moves: bool, breadth: i64) -> None:
        self.layout = layout
        self.box_sets = BoxSets(layout)
        self.layers: list[vec[i64]] = []  # by cost; a walk that costs nothing is left out
        self.most_waste: i64 = UNLIMITED
        self._counts_moves = counts_moves
        self._breadth = breadth
        self._work: i64 = 0
        self._next = vec[i64]()
        self.box_sets.add(layout.goals)
        for square in range(layout.size):
            if self.box_sets.marks[square] == UNSEEN:
                self.box_sets.marks[square] = 0
                self._next = append(self._next, square)

    def work(self) -> i64:
        """A count that follows both the time and the memory used."""
        return self._work + len(self.box_sets.marks) // _MARKS_A_WORK

    def deepen(self) -> bool:
        """Add the layer of the next cost; False if there is none."""
        if len(self._next) == 0:
            return False
        layer = self._next
        if self.layers and len(layer) > self._breadth:  # the first has only one set of boxes
            layer = self._narrowed(layer)
        self.layers.append(layer)
        self._next = vec[i64]()
        self._pull(self._walk(layer))
        return True

    def cost_of(self, boxes: vec[i64], player: i64) -> i64:
        """The proved cost of a position, or NONE if the search has not met it."""
        box_set = self.box_sets.find(boxes)
        if box_set == NONE:
            return NONE
        return i64(self.box_sets.marks[box_set * self.layout.size + player]) >> 2

    def solution(self, start: vec[i64], player: i64) -> str:
        """LURD of that cost, for a position that the search has met."""
        sets, neighbours, boxes = self.box_sets, self.layout.neighbours, start[:]
        box_set = sets.find(boxes)
        moves = []
        while box_set != 0:
            first_mark = box_set * self.layout.size
            direction = i64(sets.marks[first_mark + player]) & 3
            player = neighbours[4 * player + direction]
            if sets.marks[first_mark + player] == BOX:
                sets.copy_moved(box_set, player, neighbours[4 * player + direction], boxes)
                box_set = sets.find(boxes)
                moves.append(LETTERS[direction].upper())
            else:
                moves.append(LETTERS[direction])
        return "".join(moves)

    def _walk(self, layer: vec[i64]) -> vec[i64]:
        """Walk on from each position. Gives the pulls met, each as `4 * position + direction`."""
        marks, neighbours, size = self.box_sets.marks, self.layout.neighbours, self.layout.size
        is_free = not self._counts_moves
        cost: i64 = len(self.layers) - (1 if is_free else 0)
        pulls, queue = vec[i64](), vec[i64]([0] * size)
        for position in layer:
            box_set = position >> SQUARE_BITS
            first_mark, first_position = box_set * size, box_set << SQUARE_BITS
            may_walk = cost - self.box_sets.bounds[box_set] <= self.most_waste
            queue[0] = position & SQUARE_MASK
            head: i64 = 0
            tail: i64 = 1
            while head < tail:
                square = queue[head]
                head += 1
                for direction in range(i64(4)):
                    beside = neighbours[4 * square + direction]
                    mark = marks[first_mark + beside]
                    if mark == UNSEEN and may_walk:
                        marks[first_mark + beside] = i32(4 * cost + (direction ^ 2))
                        if is_free:
                            queue[tail] = beside
                            tail += 1
                        else:
                            self._next = append(self._next, first_position + beside)
                    elif mark == BOX:
                        behind = neighbours[4 * square + (direction ^ 2)]
                        if marks[first_mark + behind] >= UNSEEN:
                            pulls = append(pulls, 4 * (first_position + square) + direction)
            self._work += tail
        self._work += _WORK_A_PULL * len(pulls)
        return pulls

    def _pull(self, pulls: vec[i64]) -> None:
        sets, neighbours, potential = self.box_sets, self.layout.neighbours, self.layout.potential
        cost: i64 = len(self.layers)
        boxes = self.layout.goals[:]
        for pull in pulls:
            position, direction = pull >> 2, pull & 3
            before, square = position >> SQUARE_BITS, position & SQUARE_MASK
            box = neighbours[4 * square + direction]
            if cost - (sets.bounds[before] - potential[box] + potential[square]) > self.most_waste:
                continue
            sets.copy_moved(before, box, square, boxes)
            after, player = sets.add(boxes), neighbours[4 * square + (direction ^ 2)]
            mark = after * self.layout.size + player
            if sets.marks[mark] == UNSEEN:
                sets.marks[mark] = i32(4 * cost + direction)
                self._next = append(self._next, after << SQUARE_BITS | player)

    def _narrowed(self, layer: vec[i64]) -> vec[i64]:
        cost: i64 = len(self.layers)
        wastes = vec[i64]([cost - self.box_sets.bounds[at >> SQUARE_BITS] for at in layer])
        tally = vec[i64]()
        for waste in wastes:
            while len(tally) <= waste:
                tally = append(tally, 0)
            tally[waste] += 1
        room, most = self._breadth, i64(0)
        while tally[most] <= room:
            room -= tally[most]
            most += 1
        self.most_waste = most

        kept = vec[i64]()
        credit: i64 = 0  # spreads the room evenly over the ties, since neighbours are near copies
        for index in range(len(layer)):
            if wastes[index] == most:
                credit += room
            if wastes[index] < most or credit >= tally[most]:
                credit %= tally[most]
                kept = append(kept, layer[index])
        return kept
