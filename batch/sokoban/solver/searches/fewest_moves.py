"""Finds the fewest player moves, by a best-first search from both ends.

A state is the boxes and the player's exact square just after a push, and an edge is a walk and the
next push. Each end ranks a state by twice its moves so far, plus its bound to the far end, less its
bound to its own (BAE*). No path is then shorter than half the two lowest ranks together.
"""

from typing import Final

from librt.vecs import append
from mypy_extensions import i64

from batch.sokoban.solver.board import BOX, FREE
from batch.sokoban.solver.bounds.matching import Matching
from batch.sokoban.solver.moves.move import (
    arrival_of,
    destination_of,
    origin_of,
    pack_move,
    play,
    undone,
)
from batch.sokoban.solver.moves.walks import Walks
from batch.sokoban.solver.searches.graph import ROOT, link
from batch.sokoban.solver.searches.two_ended import Half, TwoEndedSearch
from batch.sokoban.solver.tables.arrays import INFINITE, NONE
from batch.sokoban.solver.workbench import Workbench

_EXPANDED: Final = 1 << 40  # added to a state's depth


class FewestMoves(TwoEndedSearch):
    def __init__(self, forward: Workbench, backward: Workbench) -> None:
        super().__init__(forward, backward)
        self.board: Final = forward.board
        self.walks: Final = Walks(self.board)
        # Each half measures with its own pair, as a matching follows one position at a time.
        self.forward_to_start: Final = Matching(backward.course, backward.course.distances())
        self.backward_to_goals: Final = Matching(forward.course, forward.course.distances())
        forward.position.set_up(self.board.boxes, self.board.player)
        self.pushes_needed: Final = self.forward.matching.update(forward.position)
        if self.pushes_needed != INFINITE:
            self._reach(self.forward, self.board.player, ROOT, 0, self.pushes_needed)
            self._add_goal_states()

    def _add_goal_states(self) -> None:
        position = self.backward.bench.position
        position.set_up(self.board.goals, self.board.player)
        for square in self.board.floor:
            if position.cells[square] == FREE and self._can_pull_from(square):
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
        bench = half.bench
        state = half.queue.pop()
        depth = half.depths[state]
        self.meter.spend(40)
        if depth >= _EXPANDED:
            return
        half.depths[state] += _EXPANDED
        half.store.load(state, bench.position)
        if bench.is_known_dead() or depth + half.matching.update(bench.position) >= self.shortest:
            return
        if half is self.forward:
            self._expand_forward(state, depth)
        else:
            self._expand_backward(state, depth)

    def _expand_forward(self, state: i64, depth: i64) -> None:
        half = self.forward
        bench = half.bench
        position = bench.position
        player = position.player
        bench.regions.reach(position)
        bench.regions.label_the_rest(position)
        if half.links[state] != ROOT and bench.proves_dead(destination_of(half.links[state])):
            return
        self.forward_to_start.update(position)
        self._explore_walks(bench)
        for box in position.box_squares():
            for side in range(i64(4)):
                push = pack_move(box, box + bench.course.box_steps[side], side)
                if not bench.course.can_move(bench.regions.labels, box, side) or bench.freezes(
                    push
                ):
                    continue
                lead = self._lead_after(half, self.forward_to_start, push, player)
                if lead != INFINITE:
                    moves = depth + self.walks.lengths[box + self.board.steps[side]] + 1
                    play(position, push)
                    self._reach(half, box, link(state, push), moves, lead)
                    position.move(destination_of(push), box)

    def _expand_backward(self, state: i64, depth: i64) -> None:
        half = self.backward
        position = half.bench.position
        player = position.player
        self.backward_to_goals.update(position)
        for side in range(i64(4)):
            if not self._can_pull(player, side):
                continue
            pull = pack_move(player - self.board.steps[side], player, side)
            lead = self._lead_after(half, self.backward_to_goals, pull, player)
            if lead == INFINITE:
                continue
            play(position, pull)
            self._explore_walks(half.bench)
            is_start = position.count_on(half.bench.course.is_target) == position.count
            for index in range(self.walks.count):
                square = self.walks.squares[index]
                if self._can_pull_from(square) or (is_start and square == self.board.player):
                    moves = depth + 1 + self.walks.lengths[square]
                    self._reach(half, square, link(state, pull), moves, lead)
            play(position, undone(pull))

    def _explore_walks(self, bench: Workbench) -> None:
        self.walks.explore(bench.position)
        self.meter.spend(30 + 6 * self.walks.count)

    def _can_pull_from(self, square: i64) -> bool:
        return (
            self._can_pull(square, 0)
            or self._can_pull(square, 1)
            or self._can_pull(square, 2)
            or self._can_pull(square, 3)
        )

    def _can_pull(self, player: i64, side: i64) -> bool:
        bench = self.backward.bench
        step = self.board.steps[side]
        if bench.position.cells[player - step] != BOX:
            return False
        is_live = bench.course.is_live[4 * player + side] != 0
        return is_live and bench.position.cells[player + step] == FREE

    def _lead_after(self, half: Half, homeward: Matching, move: i64, player: i64) -> i64:
        """The bound to the far end less the bound to this one, after a move; INFINITE if dead."""
        terrain = half.bench.course.terrain
        spot = terrain.spot_of(origin_of(move), player)
        arrival = terrain.spots[arrival_of(move)]
        half.matching.release(spot, homeward.count)
        left = half.matching.total_with(arrival)
        if left == INFINITE:
            return INFINITE
        homeward.release(spot, homeward.count)
        return left - homeward.total_with(arrival)

    def _reach(self, half: Half, player: i64, reached_by: i64, depth: i64, lead: i64) -> None:
        """Record a way to the workbench's boxes with the player on this square."""
        position = half.bench.position
        self.meter.spend(50)
        state = half.store.find(position, player)
        if state == NONE:
            self.meter.count_state()
            state = half.store.add(position, player)
            half.links = append(half.links, reached_by)
            half.depths = append(half.depths, depth)
        elif depth < half.depths[state] < _EXPANDED:
            half.links[state] = reached_by
            half.depths[state] = depth
        else:
            return
        half.queue.push(2 * depth + lead, state)
        other = self.other(half)
        met = other.store.find(position, player)
        if met != NONE:
            self.meet(half, reached_by, other.links[met], depth + other.depths[met] % _EXPANDED)
