"""A* over single pushes from the start and single pulls from the goals, until the two meet.

The search is complete, and its bound never falls, so it can prove a solution shortest or a level
unsolvable. On a small level it does so in a millisecond.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.bounds.matching import Matching
from batch.sokoban.solver.moves.move import (
    MOVE_BITS,
    MOVE_MASK,
    arrival_of,
    destination_of,
    pack_move,
    play,
    undone,
)
from batch.sokoban.solver.searches.graph import ROOT, link, links_to
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, reversed_copy
from batch.sokoban.solver.tables.heap import Heap
from batch.sokoban.solver.tables.store import Store
from batch.sokoban.solver.tuning import KNOBS
from batch.sokoban.solver.workbench import Workbench

_BOUND_SHIFT: Final = 24
_LEFT_MASK: Final = (1 << _BOUND_SHIFT) - 1


class Half:
    """One direction's states, and its queue of single moves."""

    def __init__(self, bench: Workbench) -> None:
        self.bench: Final = bench
        self.matching: Final = Matching(bench.course, bench.course.distances())
        self.store: Final = Store(bench.board)
        self.links = vec[i64]()
        self.depths = vec[i64]()
        self.queue: Final = Heap()

    def bound(self) -> i64:
        """No solution through a move still queued is shorter."""
        return self.queue.lowest_key() >> _BOUND_SHIFT if self.queue.count else INFINITE

    def enqueue(self, reached_by: i64, depth: i64, left: i64) -> None:
        """Among equal bounds the move nearest the targets goes first, and then the newest."""
        self.queue.push((depth + left) << _BOUND_SHIFT | left, -reached_by)

    def size_in_bytes(self) -> i64:
        return self.store.size_in_bytes() + 16 * len(self.links) + self.queue.size_in_bytes()


class FewestPushes:
    def __init__(self, forward: Workbench, backward: Workbench) -> None:
        self.meter: Final = forward.meter
        self.forward: Final = Half(forward)
        self.backward: Final = Half(backward)
        self.shortest: i64 = INFINITE  # the best solution known, found here or not
        self.forward_end: i64 = NONE
        self.backward_end: i64 = NONE
        self.has_solution = False
        self.hunts_deadlocks = False
        self._start(self.backward, self.forward)
        self._start(self.forward, self.backward)

    def _start(self, half: Half, other: Half) -> None:
        bench = half.bench
        for player in bench.course.first_players():
            bench.position.set_up(bench.course.sources, player)
            self._visit(half, other, ROOT, 0, INFINITE)

    def lower_bound(self) -> i64:
        return min(self.shortest, max(self.forward.bound(), self.backward.bound()))

    def is_finished(self) -> bool:
        return self.lower_bound() == self.shortest

    def run(self, work: i64) -> None:
        meter = self.meter
        until = meter.work + work
        while meter.work < until and not self.is_finished():
            if self.forward.queue.count <= self.backward.queue.count:
                self._step(self.forward, self.backward)
            else:
                self._step(self.backward, self.forward)

    def _step(self, half: Half, other: Half) -> None:
        bench = half.bench
        before = self.meter.work
        left = half.queue.lowest_key() & _LEFT_MASK
        reached_by = -half.queue.pop()
        parent = reached_by >> MOVE_BITS
        half.store.load(parent, bench.position)
        play(bench.position, reached_by & MOVE_MASK)
        self.meter.spend(60)
        self._visit(half, other, reached_by, half.depths[parent] + 1, left)
        if self.hunts_deadlocks:
            bench.deadlocks.earned += self.meter.work - before

    def _visit(self, half: Half, other: Half, reached_by: i64, depth: i64, promised: i64) -> None:
        """Expand the workbench's position, unless it is further out than its move promised."""
        bench = half.bench
        position = bench.position
        player = bench.regions.reach(position)
        if half.store.find(position, player) != NONE:
            return
        met = other.store.find(position, player)
        if met != NONE:
            self._meet(half, reached_by, other.links[met], depth + other.depths[met])
            return
        if self.hunts_deadlocks and bench.is_known_dead():
            return
        left = half.matching.update(position)
        if depth + left >= self.shortest:
            return
        if left > promised:
            half.enqueue(reached_by, depth, left)
            return
        bench.regions.label_the_rest(position)
        if reached_by != ROOT and bench.proves_dead(destination_of(reached_by)):
            return
        self.meter.count_state()
        half.links = append(half.links, reached_by)
        half.depths = append(half.depths, depth)
        self._queue_moves(half, half.store.add(position, player), depth + 1, left - 1)

    def _queue_moves(self, half: Half, state: i64, depth: i64, least_left: i64) -> None:
        bench = half.bench
        course = bench.course
        position = bench.position
        labels = bench.regions.labels
        for box in bench.corrals.boxes_to_try():
            is_released = False
            for side in range(i64(4)):
                if not course.can_move(labels, box, side):
                    continue
                move = pack_move(box, box + course.box_steps[side], side)
                if bench.freezes(move):
                    continue
                if not is_released:
                    half.matching.release(course.terrain.spot_of(box, position.player), KNOBS[14])
                    is_released = True
                left = half.matching.total_with(course.terrain.spots[arrival_of(move)])
                left = max(left, least_left)
                if depth + left < self.shortest:
                    half.enqueue(link(state, move), depth, left)
                    self.meter.spend(15)
        self.meter.spend(60 + 8 * position.count)

    def _meet(self, half: Half, reached_by: i64, onward: i64, length: i64) -> None:
        if length < self.shortest:
            self.shortest = length
            self.forward_end = reached_by if half is self.forward else onward
            self.backward_end = onward if half is self.forward else reached_by
            self.has_solution = True

    def solution(self) -> vec[i64]:
        pushes = vec[i64]()
        for push in links_to(self.forward.links, self.forward_end):
            pushes = append(pushes, push & MOVE_MASK)
        for pull in reversed_copy(links_to(self.backward.links, self.backward_end)):
            pushes = append(pushes, undone(pull))
        return pushes

    def size_in_bytes(self) -> i64:
        return self.forward.size_in_bytes() + self.backward.size_in_bytes()
