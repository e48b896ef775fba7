"""Finds the fewest pushes, by A* over single pushes from the start and pulls from the goals.

The search is complete, and its bound never falls, so it can prove a solution shortest or a level
unsolvable. On a small level it does so in a millisecond. Moves are queued, not states: most are
never tried, and so never pay for a flood fill or a matching.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE
from batch.sokoban.solver.model.move import MOVE_BITS, MOVE_MASK, destination_of, pack_move, play
from batch.sokoban.solver.searches.bidirectional import BidirectionalSearch, Half
from batch.sokoban.solver.searches.meeting_table import ROOT, link
from batch.sokoban.solver.successors.search_context import SearchContext

_BOUND_SHIFT: Final = 24
_LEFT_MASK: Final = (1 << _BOUND_SHIFT) - 1


def _bound(half: Half) -> i64:
    if not half.queue.count:
        return INFINITE
    return half.queue.lowest_key() >> _BOUND_SHIFT


def _enqueue(half: Half, reached_by: i64, depth: i64, left: i64) -> None:
    """Among equal bounds the move nearest the targets goes first, and then the newest."""
    half.queue.push((depth + left) << _BOUND_SHIFT | left, -reached_by)


class FewestPushes(BidirectionalSearch):
    def start(self) -> None:
        for half in (self.backward, self.forward):
            context = half.context
            for player in context.direction.first_players():
                context.position.set_up(context.direction.sources, player)
                self._visit(half, ROOT, 0, INFINITE)

    def lower_bound(self) -> i64:
        return min(self.shortest, max(_bound(self.forward), _bound(self.backward)))

    def step(self, half: Half) -> None:
        left = half.queue.lowest_key() & _LEFT_MASK
        reached_by = -half.queue.pop()
        parent = reached_by >> MOVE_BITS
        half.table.load(parent, half.context.position)
        play(half.context.position, reached_by & MOVE_MASK)
        self.budget.spend(60)
        self._visit(half, reached_by, half.depths[parent] + 1, left)

    def boxes_to_try(self, context: SearchContext) -> vec[i64]:
        return context.corrals.boxes_to_try()

    def allows(self, context: SearchContext, move: i64) -> bool:
        return not context.freezes(move)

    def _visit(self, half: Half, reached_by: i64, depth: i64, estimate: i64) -> None:
        """Expand the context's position, or queue it again if its bound was underestimated."""
        context = half.context
        position = context.position
        player = context.regions.reach(position)
        if half.table.find(position, player) != NONE:
            return
        other = self.other(half)
        met = other.table.find(position, player)
        if met != NONE:
            self.meet(half, reached_by, other.links[met], depth + other.depths[met])
            return
        if context.deadlocks.search_work and context.is_known_dead():
            return
        left = half.matching.update(position)
        if depth + left >= self.shortest:
            return
        if left > estimate:
            _enqueue(half, reached_by, depth, left)
            return
        context.regions.label_the_rest(position)
        if reached_by != ROOT and context.proves_dead(destination_of(reached_by)):
            return
        self.budget.count_state()
        self.least_left = min(self.least_left, left)
        half.links = append(half.links, reached_by)
        half.depths = append(half.depths, depth)
        self._queue_moves(half, half.table.add(position, player), depth + 1, left - 1)

    def _queue_moves(self, half: Half, state: i64, depth: i64, least_left: i64) -> None:
        context = half.context
        direction = context.direction
        position = context.position
        labels = context.regions.labels
        for box in self.boxes_to_try(context):
            for side in range(i64(4)):
                move = pack_move(box, box + direction.box_steps[side], side)
                if not direction.can_move(labels, box, side) or not self.allows(context, move):
                    continue
                left = max(half.matching.total_after(move, position.player, 0), least_left)
                if depth + left < self.shortest:
                    _enqueue(half, link(state, move), depth, left)
                    self.budget.spend(15)
        self.budget.spend(60 + 8 * position.count)
