"""Finds the fewest pushes, by A* over single pushes from the start and pulls from the goals.

The search is complete, and its bound never falls, so it can prove a solution shortest or a level
unsolvable. On a small level it does so in a millisecond. Moves are queued, not states: most are
never tried, and so never pay for a flood fill or a matching.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.moves.move import (
    MOVE_BITS,
    MOVE_MASK,
    arrival_of,
    destination_of,
    pack_move,
    play,
)
from batch.sokoban.solver.searches.graph import ROOT, link
from batch.sokoban.solver.searches.two_ended import Half, TwoEndedSearch
from batch.sokoban.solver.tables.arrays import INFINITE, NONE
from batch.sokoban.solver.workbench import Workbench

_BOUND_SHIFT: Final = 24
_LEFT_MASK: Final = (1 << _BOUND_SHIFT) - 1


def _bound(half: Half) -> i64:
    if not half.queue.count:
        return INFINITE
    return half.queue.lowest_key() >> _BOUND_SHIFT


def _enqueue(half: Half, reached_by: i64, depth: i64, left: i64) -> None:
    """Among equal bounds the move nearest the targets goes first, and then the newest."""
    half.queue.push((depth + left) << _BOUND_SHIFT | left, -reached_by)


class FewestPushes(TwoEndedSearch):
    def start(self) -> None:
        for half in (self.backward, self.forward):
            bench = half.bench
            for player in bench.course.first_players():
                bench.position.set_up(bench.course.sources, player)
                self._visit(half, ROOT, 0, INFINITE)

    def lower_bound(self) -> i64:
        return min(self.shortest, max(_bound(self.forward), _bound(self.backward)))

    def step(self, half: Half) -> None:
        left = half.queue.lowest_key() & _LEFT_MASK
        reached_by = -half.queue.pop()
        parent = reached_by >> MOVE_BITS
        half.store.load(parent, half.bench.position)
        play(half.bench.position, reached_by & MOVE_MASK)
        self.meter.spend(60)
        self._visit(half, reached_by, half.depths[parent] + 1, left)

    def boxes_to_try(self, bench: Workbench) -> vec[i64]:
        return bench.corrals.boxes_to_try()

    def allows(self, bench: Workbench, move: i64) -> bool:
        return not bench.freezes(move)

    def _visit(self, half: Half, reached_by: i64, depth: i64, promised: i64) -> None:
        """Expand the workbench's position, unless it is further out than its move promised."""
        bench = half.bench
        position = bench.position
        player = bench.regions.reach(position)
        if half.store.find(position, player) != NONE:
            return
        other = self.other(half)
        met = other.store.find(position, player)
        if met != NONE:
            self.meet(half, reached_by, other.links[met], depth + other.depths[met])
            return
        if bench.deadlocks.earned and bench.is_known_dead():
            return
        left = half.matching.update(position)
        if depth + left >= self.shortest:
            return
        if left > promised:
            _enqueue(half, reached_by, depth, left)
            return
        bench.regions.label_the_rest(position)
        if reached_by != ROOT and bench.proves_dead(destination_of(reached_by)):
            return
        self.meter.count_state()
        self.least_left = min(self.least_left, left)
        half.links = append(half.links, reached_by)
        half.depths = append(half.depths, depth)
        self._queue_moves(half, half.store.add(position, player), depth + 1, left - 1)

    def _queue_moves(self, half: Half, state: i64, depth: i64, least_left: i64) -> None:
        bench = half.bench
        course = bench.course
        position = bench.position
        labels = bench.regions.labels
        for box in self.boxes_to_try(bench):
            is_released = False
            for side in range(i64(4)):
                move = pack_move(box, box + course.box_steps[side], side)
                if not course.can_move(labels, box, side) or not self.allows(bench, move):
                    continue
                if not is_released:
                    half.matching.release(course.terrain.spot_of(box, position.player), 0)
                    is_released = True
                left = half.matching.total_with(course.terrain.spots[arrival_of(move)])
                left = max(left, least_left)
                if depth + left < self.shortest:
                    _enqueue(half, link(state, move), depth, left)
                    self.meter.spend(15)
        self.meter.spend(60 + 8 * position.count)
