"""Feature-space search (FESS, by Shoham and Schaeffer) over macro moves, in either direction.

A heuristic ranks the positions and sorts them into feature cells. Their moves wait in buckets that
take turns, so every kind of progress gets a share. The search drops only what is proved dead.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, nth_lowest
from batch.sokoban.solver.heuristics.box_selection import BoxSelector
from batch.sokoban.solver.heuristics.heuristic import BY_BEST_ANCESTOR, NEVER, ONE_BUCKET, Heuristic
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.heuristics.novelty import KIND_BITS, KIND_MASK, STALEST, Novelty
from batch.sokoban.solver.model.move import MOVE_BITS, MOVE_MASK, VANISHES, destination_of, play
from batch.sokoban.solver.searches.frontier import Frontier
from batch.sokoban.solver.searches.meeting_table import DEAD, MeetingTable, link
from batch.sokoban.solver.searches.search import OneWaySearch
from batch.sokoban.solver.successors.search_context import SearchContext

# An item of the frontier is a node's number, its move's staleness when queued, and the move.
# Its key is the move's cost, then its kind.
_NODE_SHIFT: Final = MOVE_BITS + 3
# In place of a move:
_THE_REST: Final = 0  # all those that were not among the first few
_REST_OF_PARTIAL: Final = 1  # the same, of a partial expansion
_OTHER_BOXES: Final = 2  # those of the boxes that a partial expansion left out
_FIRST_FEW: Final = 12
_MOVES_BEFORE_OTHER_BOXES: Final = 4


class FeatureSearch(OneWaySearch):
    def __init__(self, meetings: MeetingTable, heuristic: Heuristic) -> None:
        super().__init__(heuristic.context)
        self.meetings: Final = meetings
        self.heuristic: Final = heuristic
        self.visited_flag: Final = meetings.reserve_flag()
        self.frontier: Final = Frontier()
        self.novelty: Final = Novelty(self.context.macros.islands, heuristic.aspects)
        # A subclass of the context has rules of its own, so the next two do not apply to it.
        self.is_plain: Final = type(self.context) is SearchContext
        self.selector: Final = BoxSelector(heuristic.terms[0].feature, heuristic.few_boxes)
        direction = self.context.direction
        self.matching: Final = Matching(direction, direction.reachability())
        self.improved_at: i64 = 0
        self.round_end: i64 = 0
        # For each node:
        self.states = vec[i64]()
        self.best_ranks = vec[i64]()  # the best on the path to it
        self.buckets = vec[i64]()
        self.feature_cells = vec[i64]()
        self.best_state: i64 = NONE
        self.best_rank: i64 = NEVER
        for root in meetings.roots_of(direction.pulling):
            self._load(root)
            self._expand(root, NONE, NONE)

    def is_finished(self) -> bool:
        return self.meetings.have_met or not self.frontier.count

    def begin_round(self, work: i64) -> None:
        self.round_end = self.spent + work

    def is_round_over(self) -> bool:
        is_gaining = self.spent - self.improved_at < self.spent >> 3
        return self.spent >= self.round_end and not (is_gaining and self.heuristic.is_patient)

    def close(self) -> None:
        self.meetings.release_flag(self.visited_flag, self.states)

    def boxes_of(self, state: i64) -> vec[i64]:
        self.meetings.table.load(state, self.context.position)
        return self.context.position.box_squares()

    def size_in_bytes(self) -> i64:
        tables = self.frontier.size_in_bytes() + self.novelty.size_in_bytes()
        tables += self.matching.size_in_bytes()
        return tables + self.heuristic.size_in_bytes() + 32 * len(self.states)

    def step(self) -> None:
        """Expand one node from the next bucket, if it has a move that leads anywhere."""
        frontier = self.frontier
        bucket = frontier.next_bucket()
        heap = frontier.heaps[bucket]
        while heap.count:
            key = heap.lowest_key()
            item = frontier.pop(bucket)
            self.context.budget.spend(40)
            node = item >> _NODE_SHIFT
            if item & MOVE_MASK <= _OTHER_BOXES:
                self._expand_further(node, item & MOVE_MASK)
                return
            staler = self.novelty.staleness(self.feature_cells[node], key & KIND_MASK)
            staler -= item >> MOVE_BITS & STALEST
            if staler > 0:
                key += staler * self.heuristic.stale_cost << KIND_BITS
                frontier.push(bucket, key, item + (staler << MOVE_BITS))
            elif self._try(node, item & MOVE_MASK, key & KIND_MASK):
                return

    def _try(self, node: i64, move: i64, kind: i64) -> bool:
        """False if the move came to nothing at little cost."""
        context = self.context
        meetings = self.meetings
        position = context.position
        meetings.table.load(self.states[node], position)
        play(position, move)
        context.budget.spend(60)
        if context.is_known_dead():
            return False
        player = context.regions.reach(position)
        state = meetings.table.find(position, player)
        reached_by = link(self.states[node], move)
        if state != NONE:
            if meetings.is_opposite(state, context.direction.pulling):
                meetings.meet(reached_by, state)
                return True
            if meetings.flags[state] & (self.visited_flag | DEAD):
                return False
        if self.is_plain and self.matching.update(position) == INFINITE:
            return True
        context.regions.label_the_rest(position)
        moved = i64(NONE) if move & VANISHES else destination_of(move)
        if context.proves_dead(moved):
            return True
        if state == NONE:
            state = meetings.add(position, player, context.direction.pulling, reached_by)
        self.novelty.count_try(self.feature_cells[node], kind)
        self._expand(state, node, moved)
        return True

    def _load(self, state: i64) -> None:
        self.meetings.table.load(state, self.context.position)
        self.context.label_regions()

    def _expand(self, state: i64, parent: i64, moved: i64) -> None:
        is_partial = self._list_moves(state, moved)
        rank = self.heuristic.rank_moves()
        if rank == NEVER:
            self.meetings.flags[state] |= DEAD
            return
        self.meetings.flags[state] |= self.visited_flag
        if rank < self.best_rank:
            self.best_rank = rank
            self.best_state = state
            self.improved_at = self.spent
        node = self._add_node(state, parent, rank)
        self._queue_moves(node, _REST_OF_PARTIAL if is_partial else _THE_REST)
        if is_partial:
            self._queue_other_boxes(node, rank)

    def _list_moves(self, state: i64, moved: i64) -> bool:
        """True if only some of the boxes' moves are listed."""
        if self.is_plain:
            return self.selector.list_moves(moved)
        self.context.list_moves(state, moved)
        return False

    def _add_node(self, state: i64, parent: i64, rank: i64) -> i64:
        cell = self.heuristic.feature_cell()
        bucketing = self.heuristic.bucketing
        best_rank = rank if parent == NONE else min(rank, self.best_ranks[parent])
        if bucketing == ONE_BUCKET:
            bucket = self.frontier.bucket_for(0, rank)
        elif bucketing == BY_BEST_ANCESTOR and parent != NONE and rank >= self.best_ranks[parent]:
            bucket = self.buckets[parent]
            cell = self.feature_cells[parent]
        else:
            bucket = self.frontier.bucket_for(cell, rank)
        self.states = append(self.states, state)
        self.best_ranks = append(self.best_ranks, best_rank)
        self.buckets = append(self.buckets, bucket)
        self.feature_cells = append(self.feature_cells, cell)
        self.context.budget.spend(150)
        return len(self.states) - 1

    def _queue_moves(self, node: i64, rest: i64) -> None:
        self.meetings.look_for_meetings(self.context, self.states[node])
        self._add_costs(node)
        self._queue_first_few(node, rest)

    def _queue_other_boxes(self, node: i64, rank: i64) -> None:
        count = self.context.macros.count
        if count:
            rank = nth_lowest(self.heuristic.ranks, count, min(_MOVES_BEFORE_OTHER_BOXES, count))
        self._queue_instead(node, _OTHER_BOXES, rank + 1)

    def _queue_instead(self, node: i64, group: i64, cost: i64) -> None:
        self.frontier.push(self.buckets[node], cost << KIND_BITS, node << _NODE_SHIFT | group)

    def _add_costs(self, node: i64) -> None:
        """Turn the heuristic's ranks into the costs by which the moves wait."""
        heuristic = self.heuristic
        macros = self.context.macros
        ranks = heuristic.ranks
        for index in range(macros.count):
            kind = self.novelty.kind_of(macros.moves[index])
            staleness = self.novelty.staleness(self.feature_cells[node], kind)
            ranks[index] += heuristic.stale_cost * staleness
        self.context.budget.spend(5 * macros.count)

    def _queue_first_few(self, node: i64, rest: i64) -> None:
        """Most moves are never tried, so all but the best wait as a single item."""
        costs = self.heuristic.ranks
        count = self.context.macros.count
        bar: i64 = NEVER
        if count > 2 * _FIRST_FEW:
            bar = nth_lowest(costs, count, _FIRST_FEW)
            self.context.budget.spend(100 + count)
        room: i64 = 2 * _FIRST_FEW
        for index in range(count):
            if costs[index] <= bar and (room > 0 or costs[index] < bar):
                self._queue(node, index)
                room -= 1
        if bar != NEVER:
            self._queue_instead(node, rest, bar + 1)

    def _expand_further(self, node: i64, group: i64) -> None:
        self._load(self.states[node])
        if group == _REST_OF_PARTIAL:
            self.selector.list_moves(NONE)
        else:
            self.context.list_moves(self.states[node], NONE)
        self.heuristic.rank_moves()
        if group == _OTHER_BOXES:
            self._queue_moves(node, _THE_REST)
            return
        self._add_costs(node)
        for index in range(self.context.macros.count):
            self._queue(node, index)

    def _queue(self, node: i64, index: i64) -> None:
        move = self.context.macros.moves[index]
        kind = self.novelty.kind_of(move)
        staleness = self.novelty.staleness(self.feature_cells[node], kind)
        item = node << _NODE_SHIFT | staleness << MOVE_BITS | move
        key = self.heuristic.ranks[index] << KIND_BITS | kind
        self.frontier.push(self.buckets[node], key, item)
        self.context.budget.spend(15)
