"""The meeting table: every state that a strategy has expanded, and how it was first reached.

A state reached both by pushing from the start and by pulling from the goals lies on a solution.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.containers.arrays import NONE, reversed_copy
from batch.sokoban.solver.containers.hash_filter import HashFilter
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.move import (
    MOVE_BITS,
    MOVE_MASK,
    as_pushes,
    destination_of,
    origin_of,
    play,
)
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.model.transpositions import TranspositionTable
from batch.sokoban.solver.successors.search_context import SearchContext

PULLED: Final = 1
DEAD: Final = 2

ROOT: Final = -1  # in place of a link


def link(parent: i64, move: i64) -> i64:
    """How a state is reached."""
    return parent << MOVE_BITS | move


def links_to(links: vec[i64], last: i64) -> vec[i64]:
    """The links from a root up to and including the last one."""
    chain = vec[i64]()
    while last != ROOT:
        chain = append(chain, last)
        last = links[last >> MOVE_BITS]
    return reversed_copy(chain)


def moves_along(links: vec[i64], last: i64) -> vec[i64]:
    return vec[i64]([reached_by & MOVE_MASK for reached_by in links_to(links, last)])


class MeetingTable:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.budget: Final = budget
        self.table: Final = TranspositionTable(board)
        self.links = vec[i64]()
        self.flags = vec[i64]()
        self.flags_in_use: i64 = PULLED | DEAD
        self.roots = vec[i64]()
        # The hashes of the boxes alone, to notice a meeting without knowing the player's region.
        self.pushed_boxes: Final = HashFilter()
        self.pulled_boxes: Final = HashFilter()
        self.forward_end: i64 = NONE
        self.backward_end: i64 = NONE
        self.have_met = False

    def add_roots(self, context: SearchContext) -> None:
        direction = context.direction
        for player in direction.first_players():
            context.position.set_up(direction.sources, player)
            first = context.regions.reach(context.position)
            state = self.table.find(context.position, first)
            if state == NONE:
                state = self.add(context.position, first, direction.pulling, ROOT)
                self.roots = append(self.roots, state)
            else:
                self.meet(ROOT, state)

    def roots_of(self, pulling: bool) -> vec[i64]:
        return vec[i64]([root for root in self.roots if not self.is_opposite(root, pulling)])

    def reserve_flag(self) -> i64:
        """A flag for a search to set on the states that it has expanded."""
        visited_flag = ~self.flags_in_use & (self.flags_in_use + 1)
        self.flags_in_use |= visited_flag
        return visited_flag

    def release_flag(self, visited_flag: i64, visited: vec[i64]) -> None:
        for state in visited:
            self.flags[state] &= ~visited_flag
        self.flags_in_use &= ~visited_flag

    def add(self, position: Position, player: i64, pulling: bool, reached_by: i64) -> i64:
        self.budget.count_state()
        self.links = append(self.links, reached_by)
        self.flags = append(self.flags, PULLED if pulling else 0)
        (self.pulled_boxes if pulling else self.pushed_boxes).add(position.hash)
        return self.table.add(position, player)

    def is_opposite(self, state: i64, pulling: bool) -> bool:
        return (self.flags[state] & PULLED != 0) != pulling

    def meet(self, reached_by: i64, state: i64) -> None:
        """Record that a link from one direction leads to a state of the other."""
        was_pulled = self.flags[state] & PULLED != 0
        self.forward_end = reached_by if was_pulled else self.links[state]
        self.backward_end = self.links[state] if was_pulled else reached_by
        self.have_met = True
        self.budget.pause_clock()

    def look_for_meetings(self, context: SearchContext, state: i64) -> None:
        """Try every move that the context lists for a state, however badly it is ranked."""
        position = context.position
        box_keys = context.board.box_keys
        opposite = self.pushed_boxes if context.direction.pulling else self.pulled_boxes
        player = position.player
        for index in range(context.macros.count):
            move = context.macros.moves[index]
            origin = origin_of(move)
            destination = destination_of(move)
            if opposite.may_hold(position.hash ^ box_keys[origin] ^ box_keys[destination]):
                play(position, move)
                met = self.table.find(position, context.regions.reach(position))
                if met != NONE and self.is_opposite(met, context.direction.pulling):
                    self.meet(link(state, move), met)
                position.move(destination, origin)
        position.player = player
        self.budget.spend(5 * context.macros.count)

    def moves_to(self, state: i64) -> vec[i64]:
        return moves_along(self.links, self.links[state])

    def ancestor(self, state: i64, percent: i64) -> i64:
        """The state that lies this far along the path from a root to the given one."""
        path = links_to(self.links, self.links[state])
        return path[len(path) * percent // 100] >> MOVE_BITS if len(path) else state

    def solution(self, forward: SearchContext, backward: SearchContext) -> vec[i64]:
        """The single pushes from the start through the meeting to the goals."""
        pushes = self._single_steps(forward, self.forward_end)
        pulls = self._single_steps(backward, self.backward_end)
        self.budget.resume_clock()
        return extend(pushes, as_pushes(pulls))

    def _single_steps(self, context: SearchContext, last: i64) -> vec[i64]:
        steps = vec[i64]()
        for reached_by in links_to(self.links, last):
            self.table.load(reached_by >> MOVE_BITS, context.position)
            steps = extend(steps, context.macros.single_steps(reached_by & MOVE_MASK))
        return steps

    def size_in_bytes(self) -> i64:
        hashes = self.pushed_boxes.size_in_bytes() + self.pulled_boxes.size_in_bytes()
        return self.table.size_in_bytes() + 16 * len(self.links) + hashes
