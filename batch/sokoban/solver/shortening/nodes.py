"""The positions that one pass of the vicinity search has expanded, and the links that lead on.

A link is a node, a walk, a move, and whether the solution's next moves follow in one jump.
Links are queued, not positions: most are never followed.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, filled, reversed_copy
from batch.sokoban.solver.model.board import SQUARE_BITS, SQUARE_MASK
from batch.sokoban.solver.model.move import destination_of, origin_of, pack_move, side_of
from batch.sokoban.solver.shortening.beam import Beam
from batch.sokoban.solver.shortening.objective import Objective
from batch.sokoban.solver.successors.search_context import SearchContext

_STEPS_SHIFT: Final = SQUARE_BITS + 2
JUMPS: Final = 1 << (_STEPS_SHIFT + SQUARE_BITS)
_NODE_SHIFT: Final = _STEPS_SHIFT + SQUARE_BITS + 1

# A node is the place of its record, which has these fields and then the packed boxes.
_LINK: Final = 0
_TIME: Final = 1
_COST: Final = 2
_RANK: Final = 3
_HASH: Final = 4
_BOXES: Final = 5

_MOST_SLOTS: Final = 1 << 20


def pack_link(node: i64, steps: i64, move: i64) -> i64:
    return node << _NODE_SHIFT | steps << _STEPS_SHIFT | origin_of(move) << 2 | side_of(move)


class Nodes:
    def __init__(self, context: SearchContext, objective: Objective, beam: Beam) -> None:
        self.board: Final = context.board
        self.position: Final = context.position
        self.direction: Final = context.direction
        self.objective: Final = objective
        self.beam: Final = beam
        self.timeline: Final = beam.timeline
        self.records = vec[i64]()
        self.words: Final = filled(self.board.word_count, 0)
        slots: i64 = 256
        while slots < min(64 * sum(beam.widths[1:]), _MOST_SLOTS):
            slots *= 2
        self.seen: Final = filled(2 * slots, NONE)  # hash, cost...; forgetting only wastes work
        # Of the position that `follow` has set up:
        self.cost: i64 = 0
        self.rank: i64 = 0

    def follow(self, link: i64, now: i64) -> bool:
        """Set up the position that a link leads to, unless a way there as cheap is known."""
        board = self.board
        timeline = self.timeline
        parent = link >> _NODE_SHIFT
        move = self.move_of(link)
        box, moved = origin_of(move), destination_of(move)
        steps = link >> _STEPS_SHIFT & SQUARE_MASK
        jumped_from = self.records[parent + _TIME] + 1 if link & JUMPS else now
        player = timeline.players[now] if link & JUMPS else moved + board.steps[side_of(move)]
        steps_jumped = timeline.steps_walked[now] - timeline.steps_walked[jumped_from]
        self.cost = self.records[parent + _COST]
        self.cost += self.objective.cost(1 + now - jumped_from, steps + steps_jumped)
        key = self.records[parent + _HASH] ^ board.box_keys[box] ^ board.box_keys[moved]
        key ^= timeline.hashes[now] ^ timeline.hashes[jumped_from] ^ board.player_keys[player]
        if not self._improves(key, self.cost):
            return False
        self.rank = self.records[parent + _RANK] + self.beam.rank_of(move, steps)
        self.rank += self.beam.ranks[now] - self.beam.ranks[jumped_from]
        for word in range(board.word_count):
            jumped = timeline.words[now * board.word_count + word]
            jumped ^= timeline.words[jumped_from * board.word_count + word]
            self.words[word] = self.records[parent + _BOXES + word] ^ jumped
        self.words[board.word_of[box]] ^= board.bit_of[box]
        self.words[board.word_of[moved]] ^= board.bit_of[moved]
        self.position.unpack(self.words, 0)
        self.position.player = player
        return True

    def add(self, link: i64, now: i64) -> i64:
        """Store the position in hand. The root's link is NONE."""
        node = len(self.records)
        self.records = append(append(append(self.records, link), now), self.cost)
        self.records = append(append(self.records, self.rank), self.position.hash)
        self.records = extend(self.records, self.position.words)
        return node

    def note_walk(self, square: i64, steps: i64) -> None:
        """The boxes in hand, with the player on a square within walking reach, need no node of
        their own. When pushes come first, not even to save steps."""
        walk = self.objective.cost(0, steps) if self.objective.counts_moves else i64(0)
        self._improves(self.position.hash ^ self.board.player_keys[square], self.cost + walk)

    def _improves(self, key: i64, cost: i64) -> bool:
        slot = 2 * key & (len(self.seen) - 1)
        if self.seen[slot] == key and self.seen[slot + 1] <= cost:
            return False
        self.seen[slot] = key
        self.seen[slot + 1] = cost
        return True

    def move_of(self, link: i64) -> i64:
        box = link >> 2 & SQUARE_MASK
        return pack_move(box, box + self.direction.box_steps[link & 3], link & 3)

    def moves_to(self, node: i64) -> vec[i64]:
        backwards = vec[i64]()
        while (link := self.records[node + _LINK]) != NONE:
            parent = link >> _NODE_SHIFT
            if link & JUMPS:
                begin, end = self.records[parent + _TIME], self.records[node + _TIME]
                backwards = extend(backwards, reversed_copy(self.timeline.moves[begin:end]))
            else:
                backwards = append(backwards, self.move_of(link))
            node = parent
        return reversed_copy(backwards)

    def size_in_bytes(self) -> i64:
        return 8 * (len(self.records) + len(self.seen))
