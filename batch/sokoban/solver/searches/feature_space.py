"""Feature-space search (FESS, by Shoham and Schaeffer) over macro moves, in either direction.

A guide ranks the positions and sorts them into niches. Moves wait in cells that take turns, so
every kind of progress gets a share. The search is complete: it drops only what is proved dead.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.guidance.guide import IN_ONE_CELL, NEVER, WITH_BEST_ANCESTOR, Guide
from batch.sokoban.solver.guidance.novelty import KIND_BITS, KIND_MASK, STALEST, Novelty
from batch.sokoban.solver.moves.move import MOVE_BITS, MOVE_MASK, VANISHES, destination_of, play
from batch.sokoban.solver.searches.frontier import Frontier
from batch.sokoban.solver.searches.graph import DEAD, Graph, link
from batch.sokoban.solver.searches.search import OneWaySearch
from batch.sokoban.solver.tables.arrays import NONE, filled

# An item of the frontier is a node's number, its move's staleness when queued, a flag and the move.
# Its key is the move's cost, then its kind.
_ADVISED: Final = 1 << MOVE_BITS
_STALE_SHIFT: Final = MOVE_BITS + 1
_NODE_SHIFT: Final = _STALE_SHIFT + 3
_THE_REST: Final = 0  # in place of a move: all those that were not among the first few
_FIRST_FEW: Final = 12


class FeatureSearch(OneWaySearch):
    def __init__(self, graph: Graph, guide: Guide) -> None:
        super().__init__(guide.bench)
        self.graph: Final = graph
        self.guide: Final = guide
        self.visitor: Final = graph.admit_visitor()
        self.frontier: Final = Frontier()
        self.novelty: Final = Novelty(self.bench.macros.islands, guide.aspects)
        # For each node:
        self.states = vec[i64]()
        self.unadvised = vec[i64]()  # how many such moves lead to it
        self.best_ranks = vec[i64]()  # the best on the path to it
        self.cells = vec[i64]()
        self.niches = vec[i64]()
        self.best_state: i64 = NONE
        self.best_rank: i64 = NEVER
        for root in graph.roots_of(self.bench.course.pulling):
            self._load(root)
            self._expand(root, NONE, NONE, 0)

    def is_finished(self) -> bool:
        return self.graph.have_met or not self.frontier.count

    def leave(self) -> None:
        self.graph.dismiss_visitor(self.visitor, self.states)

    def boxes_of(self, state: i64) -> vec[i64]:
        self.graph.store.load(state, self.bench.position)
        return self.bench.position.box_squares()

    def size_in_bytes(self) -> i64:
        tables = self.frontier.size_in_bytes() + self.novelty.size_in_bytes()
        return tables + self.guide.size_in_bytes() + 40 * len(self.states)

    def step(self) -> None:
        """Expand one node from the next cell, if it has a move that leads anywhere."""
        frontier = self.frontier
        cell = frontier.next_cell()
        heap = frontier.heaps[cell]
        while heap.count:
            key = heap.lowest_key()
            item = frontier.pop(cell)
            self.bench.meter.spend(40)
            node = item >> _NODE_SHIFT
            if item & MOVE_MASK == _THE_REST:
                self._queue_the_rest(node)
                return
            staler = self.novelty.staleness(self.niches[node], key & KIND_MASK)
            staler -= item >> _STALE_SHIFT & STALEST
            if staler > 0 and not item & _ADVISED:
                key += staler * self.guide.stale_cost << KIND_BITS
                frontier.push(cell, key, item + (staler << _STALE_SHIFT))
            elif self._try(node, item & MOVE_MASK, item & _ADVISED != 0, key & KIND_MASK):
                return

    def _try(self, node: i64, move: i64, is_advised: bool, kind: i64) -> bool:
        """False if the move came to nothing at little cost."""
        bench = self.bench
        graph = self.graph
        position = bench.position
        graph.store.load(self.states[node], position)
        play(position, move)
        bench.meter.spend(60)
        if bench.is_known_dead():
            return False
        player = bench.regions.reach(position)
        state = graph.store.find(position, player)
        reached_by = link(self.states[node], move)
        if state != NONE:
            if graph.is_opposed(state, bench.course.pulling):
                graph.meet(reached_by, state)
                return True
            if graph.flags[state] & (self.visitor | DEAD):
                return False
        bench.regions.label_the_rest(position)
        moved = i64(NONE) if move & VANISHES else destination_of(move)
        if bench.proves_dead(moved):
            return True
        if state == NONE:
            state = graph.add(position, player, bench.course.pulling, reached_by)
        self.novelty.count_try(self.niches[node], kind)
        self._expand(state, node, moved, self.unadvised[node] + (i64(0) if is_advised else 1))
        return True

    def _load(self, state: i64) -> None:
        bench = self.bench
        self.graph.store.load(state, bench.position)
        bench.regions.reach(bench.position)
        bench.regions.label_the_rest(bench.position)

    def _expand(self, state: i64, parent: i64, moved: i64, unadvised: i64) -> None:
        self.bench.list_moves(state, moved)
        rank = self.guide.rank_moves()
        if rank == NEVER:
            self.graph.flags[state] |= DEAD
            return
        self.graph.flags[state] |= self.visitor
        if rank < self.best_rank:
            self.best_rank = rank
            self.best_state = state
        node = self._add_node(state, parent, rank, unadvised)
        self.graph.look_for_meetings(self.bench, state)
        if self.guide.unadvised_cost:
            self._queue_advised(node)
        self._add_costs(node)
        self._queue_first_few(node)

    def _add_node(self, state: i64, parent: i64, rank: i64, unadvised: i64) -> i64:
        niche = self.guide.niche()
        filing = self.guide.filing
        best_rank = rank if parent == NONE else min(rank, self.best_ranks[parent])
        if filing == IN_ONE_CELL:
            cell = self.frontier.cell_for(0, rank)
        elif filing == WITH_BEST_ANCESTOR and parent != NONE and rank >= self.best_ranks[parent]:
            cell = self.cells[parent]
            niche = self.niches[parent]
        else:
            cell = self.frontier.cell_for(niche, rank)
        self.states = append(self.states, state)
        self.unadvised = append(self.unadvised, unadvised)
        self.best_ranks = append(self.best_ranks, best_rank)
        self.cells = append(self.cells, cell)
        self.niches = append(self.niches, niche)
        self.bench.meter.spend(150)
        return len(self.states) - 1

    def _queue_advised(self, node: i64) -> None:
        ranks = self.guide.ranks
        for index in self.guide.advised_moves():
            move = self.bench.macros.moves[index]
            cost = ranks[index] + self.unadvised[node] * self.guide.unadvised_cost
            key = cost << KIND_BITS | self.novelty.kind_of(move)
            self.frontier.push(self.cells[node], key, node << _NODE_SHIFT | _ADVISED | move)
            ranks[index] = NEVER

    def _add_costs(self, node: i64) -> None:
        """Turn the guide's ranks into the costs by which the moves wait."""
        guide = self.guide
        cost = (self.unadvised[node] + 1) * guide.unadvised_cost
        macros = self.bench.macros
        ranks = guide.ranks
        for index in range(macros.count):
            if ranks[index] != NEVER:
                kind = self.novelty.kind_of(macros.moves[index])
                ranks[index] += cost + guide.stale_cost * self.novelty.staleness(
                    self.niches[node], kind
                )
        self.bench.meter.spend(5 * macros.count)

    def _queue_first_few(self, node: i64) -> None:
        """Most moves are never tried, so all but the best wait as a single item."""
        costs = self.guide.ranks
        count = self.bench.macros.count
        bar: i64 = NEVER
        if count > 2 * _FIRST_FEW:
            bar = _nth_lowest(costs, count, _FIRST_FEW)
            self.bench.meter.spend(100 + count)
        room: i64 = 2 * _FIRST_FEW
        for index in range(count):
            if costs[index] <= bar and costs[index] != NEVER and (room > 0 or costs[index] < bar):
                self._queue(node, index)
                room -= 1
        if bar != NEVER:
            item = node << _NODE_SHIFT | _THE_REST
            self.frontier.push(self.cells[node], (bar + 1) << KIND_BITS, item)

    def _queue_the_rest(self, node: i64) -> None:
        self._load(self.states[node])
        self.bench.list_moves(self.states[node], NONE)
        self.guide.rank_moves()
        self._add_costs(node)
        for index in range(self.bench.macros.count):
            self._queue(node, index)

    def _queue(self, node: i64, index: i64) -> None:
        move = self.bench.macros.moves[index]
        kind = self.novelty.kind_of(move)
        staleness = self.novelty.staleness(self.niches[node], kind)
        item = node << _NODE_SHIFT | staleness << _STALE_SHIFT | move
        self.frontier.push(self.cells[node], self.guide.ranks[index] << KIND_BITS | kind, item)
        self.bench.meter.spend(15)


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
