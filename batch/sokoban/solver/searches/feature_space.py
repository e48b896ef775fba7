"""Feature-space search (FESS, by Shoham and Schaeffer) over macro moves, in either direction.

A heuristic ranks the positions and sorts them into feature cells. Their moves wait in buckets that
take turns, so every kind of progress gets a share. The search drops only what is proved dead.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, filled
from batch.sokoban.solver.heuristics.heuristic import BY_BEST_ANCESTOR, NEVER, ONE_BUCKET, Heuristic
from batch.sokoban.solver.heuristics.novelty import KIND_BITS, KIND_MASK, STALEST, Novelty
from batch.sokoban.solver.model.move import MOVE_BITS, MOVE_MASK, VANISHES, destination_of, play
from batch.sokoban.solver.searches.frontier import Frontier
from batch.sokoban.solver.searches.meeting_table import DEAD, MeetingTable, link
from batch.sokoban.solver.searches.search import OneWaySearch

# An item of the frontier is a node's number, its move's staleness when queued, a flag and the move.
# Its key is the move's cost, then its kind.
_ADVISED: Final = 1 << MOVE_BITS
_STALE_SHIFT: Final = MOVE_BITS + 1
_NODE_SHIFT: Final = _STALE_SHIFT + 3
_THE_REST: Final = 0  # in place of a move: all those that were not among the first few
_FIRST_FEW: Final = 12


class FeatureSearch(OneWaySearch):
    def __init__(self, meetings: MeetingTable, heuristic: Heuristic) -> None:
        super().__init__(heuristic.context)
        self.meetings: Final = meetings
        self.heuristic: Final = heuristic
        self.visited_flag: Final = meetings.reserve_flag()
        self.frontier: Final = Frontier()
        self.novelty: Final = Novelty(self.context.macros.islands, heuristic.aspects)
        # For each node:
        self.states = vec[i64]()
        self.unadvised = vec[i64]()  # how many such moves difference to it
        self.best_ranks = vec[i64]()  # the best on the path to it
        self.buckets = vec[i64]()
        self.feature_cells = vec[i64]()
        self.best_state: i64 = NONE
        self.best_rank: i64 = NEVER
        for root in meetings.roots_of(self.context.direction.pulling):
            self._load(root)
            self._expand(root, NONE, NONE, 0)

    def is_finished(self) -> bool:
        return self.meetings.have_met or not self.frontier.count

    def close(self) -> None:
        self.meetings.release_flag(self.visited_flag, self.states)

    def boxes_of(self, state: i64) -> vec[i64]:
        self.meetings.table.load(state, self.context.position)
        return self.context.position.box_squares()

    def size_in_bytes(self) -> i64:
        tables = self.frontier.size_in_bytes() + self.novelty.size_in_bytes()
        return tables + self.heuristic.size_in_bytes() + 40 * len(self.states)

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
            if item & MOVE_MASK == _THE_REST:
                self._queue_the_rest(node)
                return
            staler = self.novelty.staleness(self.feature_cells[node], key & KIND_MASK)
            staler -= item >> _STALE_SHIFT & STALEST
            if staler > 0 and not item & _ADVISED:
                key += staler * self.heuristic.stale_cost << KIND_BITS
                frontier.push(bucket, key, item + (staler << _STALE_SHIFT))
            elif self._try(node, item & MOVE_MASK, item & _ADVISED != 0, key & KIND_MASK):
                return

    def _try(self, node: i64, move: i64, is_advised: bool, kind: i64) -> bool:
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
        context.regions.label_the_rest(position)
        moved = i64(NONE) if move & VANISHES else destination_of(move)
        if context.proves_dead(moved):
            return True
        if state == NONE:
            state = meetings.add(position, player, context.direction.pulling, reached_by)
        self.novelty.count_try(self.feature_cells[node], kind)
        self._expand(state, node, moved, self.unadvised[node] + (i64(0) if is_advised else 1))
        return True

    def _load(self, state: i64) -> None:
        self.meetings.table.load(state, self.context.position)
        self.context.label_regions()

    def _expand(self, state: i64, parent: i64, moved: i64, unadvised: i64) -> None:
        self.context.list_moves(state, moved)
        rank = self.heuristic.rank_moves()
        if rank == NEVER:
            self.meetings.flags[state] |= DEAD
            return
        self.meetings.flags[state] |= self.visited_flag
        if rank < self.best_rank:
            self.best_rank = rank
            self.best_state = state
        node = self._add_node(state, parent, rank, unadvised)
        self.meetings.look_for_meetings(self.context, state)
        if self.heuristic.unadvised_cost:
            self._queue_advised(node)
        self._add_costs(node)
        self._queue_first_few(node)

    def _add_node(self, state: i64, parent: i64, rank: i64, unadvised: i64) -> i64:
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
        self.unadvised = append(self.unadvised, unadvised)
        self.best_ranks = append(self.best_ranks, best_rank)
        self.buckets = append(self.buckets, bucket)
        self.feature_cells = append(self.feature_cells, cell)
        self.context.budget.spend(150)
        return len(self.states) - 1

    def _queue_advised(self, node: i64) -> None:
        ranks = self.heuristic.ranks
        for index in self.heuristic.advised_moves():
            move = self.context.macros.moves[index]
            cost = ranks[index] + self.unadvised[node] * self.heuristic.unadvised_cost
            key = cost << KIND_BITS | self.novelty.kind_of(move)
            self.frontier.push(self.buckets[node], key, node << _NODE_SHIFT | _ADVISED | move)
            ranks[index] = NEVER

    def _add_costs(self, node: i64) -> None:
        """Turn the heuristic's ranks into the costs by which the moves wait."""
        heuristic = self.heuristic
        cost = (self.unadvised[node] + 1) * heuristic.unadvised_cost
        macros = self.context.macros
        ranks = heuristic.ranks
        for index in range(macros.count):
            if ranks[index] != NEVER:
                kind = self.novelty.kind_of(macros.moves[index])
                staleness = self.novelty.staleness(self.feature_cells[node], kind)
                ranks[index] += cost + heuristic.stale_cost * staleness
        self.context.budget.spend(5 * macros.count)

    def _queue_first_few(self, node: i64) -> None:
        """Most moves are never tried, so all but the best wait as a single item."""
        costs = self.heuristic.ranks
        count = self.context.macros.count
        bar: i64 = NEVER
        if count > 2 * _FIRST_FEW:
            bar = _nth_lowest(costs, count, _FIRST_FEW)
            self.context.budget.spend(100 + count)
        room: i64 = 2 * _FIRST_FEW
        for index in range(count):
            if costs[index] <= bar and costs[index] != NEVER and (room > 0 or costs[index] < bar):
                self._queue(node, index)
                room -= 1
        if bar != NEVER:
            item = node << _NODE_SHIFT | _THE_REST
            self.frontier.push(self.buckets[node], (bar + 1) << KIND_BITS, item)

    def _queue_the_rest(self, node: i64) -> None:
        self._load(self.states[node])
        self.context.list_moves(self.states[node], NONE)
        self.heuristic.rank_moves()
        self._add_costs(node)
        for index in range(self.context.macros.count):
            self._queue(node, index)

    def _queue(self, node: i64, index: i64) -> None:
        move = self.context.macros.moves[index]
        kind = self.novelty.kind_of(move)
        staleness = self.novelty.staleness(self.feature_cells[node], kind)
        item = node << _NODE_SHIFT | staleness << _STALE_SHIFT | move
        key = self.heuristic.ranks[index] << KIND_BITS | kind
        self.frontier.push(self.buckets[node], key, item)
        self.context.budget.spend(15)


def _nth_lowest(values: vec[i64], count: i64, rank: i64) -> i64:
    lowest = filled(rank, NEVER)
    for index in range(count):
        place = rank - 1
        if values[index] < lowest[place]:
            while place and lowest[place - 1] > values[index]:
                lowest[place] = lowest[place - 1]
                place -= 1
            lowest[place] = values[index]
    return lowest[rank - 1]
