"""Finds the fewest player moves, by a best-first search from both ends.

A state is the boxes and the player's exact square just after a push, and an edge is a walk and the
next push. Each end ranks a state by twice its moves so far, plus its bound to the far end, less its
bound to its own (BAE*). No path is then shorter than half the two lowest ranks together.
"""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.model.board import BOX, FREE
from batch.sokoban.solver.model.move import (
    arrival_of,
    destination_of,
    origin_of,
    pack_move,
    play,
    undone,
)
from batch.sokoban.solver.model.walks import Walks, player_square_for
from batch.sokoban.solver.searches.bidirectional import BidirectionalSearch, Half
from batch.sokoban.solver.searches.meeting_table import ROOT, link
from batch.sokoban.solver.successors.search_context import SearchContext

_EXPANDED: Final = 1 << 40  # added to a state's depth


class FewestMoves(BidirectionalSearch):
    def __init__(self, forward: SearchContext, backward: SearchContext) -> None:
        super().__init__(forward, backward)
        self.board: Final = forward.board
        self.walks: Final = Walks(self.board)
        # Each half measures with its own pair, as a matching follows one position at a time.
        self.forward_to_start: Final = Matching(backward.direction)
        self.backward_to_goals: Final = Matching(forward.direction)
        forward.position.set_up(self.board.boxes, self.board.player)
        self.pushes_needed: Final = self.forward.matching.update(forward.position)
        if self.pushes_needed != INFINITE:
            self._reach(self.forward, self.board.player, ROOT, 0, self.pushes_needed)
            self._add_goal_states()

    def _add_goal_states(self) -> None:
        position = self.backward.context.position
        position.set_up(self.board.goals, self.board.player)
        for square in self.board.floor:
            if position.grid[square] == FREE and self._can_pull_from(square):
                position.player = square
                left = self.backward.matching.update(position)
                if left != INFINITE:
                    self._reach(self.backward, square, ROOT, 0, left)

    def lower_bound(self) -> i64:
        if not self.forward.queue.count or not self.backward.queue.count:
            return self.shortest
        ranks = self.forward.queue.lowest_key() + self.backward.queue.lowest_key()
        return min(self.shortest, max((ranks + 1) >> 1, self.pushes_needed))

    def step(self, half: Half) -> None:
        position = half.context.position
        state = half.queue.pop()
        depth = half.depths[state]
        self.budget.spend(40)
        if depth >= _EXPANDED:
            return
        half.depths[state] += _EXPANDED
        half.table.load(state, position)
        if half.context.is_known_dead() or depth + half.matching.update(position) >= self.shortest:
            return
        if half is self.forward:
            self._expand_forward(state, depth)
        else:
            self._expand_backward(state, depth)

    def _expand_forward(self, state: i64, depth: i64) -> None:
        half = self.forward
        context = half.context
        position = context.position
        player = position.player
        context.label_regions()
        if half.links[state] != ROOT and context.proves_dead(destination_of(half.links[state])):
            return
        self.forward_to_start.update(position)
        self._explore_walks(context)
        for push in context.single_moves(position.box_squares()):
            difference = self._difference_after(half, self.forward_to_start, push, player)
            if difference != INFINITE:
                moves = depth + self.walks.lengths[player_square_for(self.board, push)] + 1
                play(position, push)
                self._reach(half, origin_of(push), link(state, push), moves, difference)
                position.move(destination_of(push), origin_of(push))

    def _expand_backward(self, state: i64, depth: i64) -> None:
        half = self.backward
        position = half.context.position
        player = position.player
        self.backward_to_goals.update(position)
        for side in range(i64(4)):
            if not self._can_pull(player, side):
                continue
            pull = pack_move(player - self.board.steps[side], player, side)
            difference = self._difference_after(half, self.backward_to_goals, pull, player)
            if difference == INFINITE:
                continue
            play(position, pull)
            self._explore_walks(half.context)
            is_start = position.count_on(half.context.direction.is_target) == position.count
            for index in range(self.walks.count):
                square = self.walks.squares[index]
                if self._can_pull_from(square) or (is_start and square == self.board.player):
                    moves = depth + 1 + self.walks.lengths[square]
                    self._reach(half, square, link(state, pull), moves, difference)
            play(position, undone(pull))

    def _explore_walks(self, context: SearchContext) -> None:
        self.walks.explore(context.position)
        self.budget.spend(30 + 6 * self.walks.count)

    def _can_pull_from(self, square: i64) -> bool:
        return (
            self._can_pull(square, 0)
            or self._can_pull(square, 1)
            or self._can_pull(square, 2)
            or self._can_pull(square, 3)
        )

    def _can_pull(self, player: i64, side: i64) -> bool:
        context = self.backward.context
        step = self.board.steps[side]
        if context.position.grid[player - step] != BOX:
            return False
        is_live = context.direction.is_live[4 * player + side] != 0
        return is_live and context.position.grid[player + step] == FREE

    def _difference_after(self, half: Half, to_own_end: Matching, move: i64, player: i64) -> i64:
        """The bound to the far end less the bound to this one, after a move; INFINITE if dead."""
        graph = half.context.direction.graph
        vertex = graph.vertex_of(origin_of(move), player)
        arrival = graph.vertices[arrival_of(move)]
        half.matching.release(vertex, to_own_end.count)
        left = half.matching.total_with(arrival)
        if left == INFINITE:
            return INFINITE
        to_own_end.release(vertex, to_own_end.count)
        return left - to_own_end.total_with(arrival)

    def _reach(self, half: Half, player: i64, reached_by: i64, depth: i64, difference: i64) -> None:
        """Record a way to the context's boxes with the player on this square."""
        position = half.context.position
        self.budget.spend(50)
        state = half.table.find(position, player)
        if state == NONE:
            self.budget.count_state()
            state = half.table.add(position, player)
            half.links = append(half.links, reached_by)
            half.depths = append(half.depths, depth)
        elif depth < half.depths[state] < _EXPANDED:
            half.links[state] = reached_by
            half.depths[state] = depth
        else:
            return
        half.queue.push(2 * depth + difference, state)
        other = self.other(half)
        met = other.table.find(position, player)
        if met != NONE:
            self.meet(half, reached_by, other.links[met], depth + other.depths[met] % _EXPANDED)
