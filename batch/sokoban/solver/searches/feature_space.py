"""Feature-space search (FESS, by Shoham and Schaeffer) over macro moves, in either direction.

Features rank the positions. Some of them also choose the cell in which a position waits, and some
have an advisor, which nominates the best move that improves it. Lines of advised moves are tried
first, then lines with one unadvised move, and so on.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.features.feature import Feature
from batch.sokoban.solver.moves.move import (
    MOVE_BITS,
    MOVE_MASK,
    VANISHES,
    destination_of,
    origin_of,
    play,
)
from batch.sokoban.solver.searches.frontier import Frontier
from batch.sokoban.solver.searches.graph import DEAD, Graph, link
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.tables.int_map import IntMap
from batch.sokoban.solver.tuning import KNOBS, STATS
from batch.sokoban.solver.workbench import Workbench

# An item of the frontier is a node's number, its staleness when queued, a flag and a move.
_ADVISED: Final = 1 << MOVE_BITS
_STALE_SHIFT: Final = MOVE_BITS + 1
_STALEST: Final = 7
_NODE_SHIFT: Final = _STALE_SHIFT + 3
_THE_REST: Final = 0  # in place of a move: all those that were not among the first few
_FIRST_FEW: Final = 12
_NEVER: Final = 1 << 62


class Term:
    """A feature's part in a search."""

    def __init__(self, feature: Feature, weight: i64, makes_cells: bool, advises: bool) -> None:
        self.feature: Final = feature
        self.weight: Final = weight
        self.makes_cells: Final = makes_cells
        self.advises: Final = advises


class FeatureSearch:
    def __init__(
        self,
        bench: Workbench,
        graph: Graph,
        visitor: i64,
        terms: list[Term],
        unadvised_cost: i64,
        stale_cost: i64,
        mode: i64,
    ) -> None:
        self.bench: Final = bench
        self.graph: Final = graph
        self.visitor: Final = visitor
        self.terms: Final = terms
        self.unadvised_cost: Final = unadvised_cost
        self.stale_cost: Final = stale_cost
        self.mode: Final = mode
        self.frontier: Final = Frontier()
        self.tries: Final = IntMap()  # by niche and destination
        # For each node:
        self.states = vec[i64]()
        self.unadvised = vec[i64]()  # how many such moves lead to it
        self.best_ranks = vec[i64]()  # the best on the path to it
        self.cells = vec[i64]()
        self.niches = vec[i64]()
        # For each move of the node in hand:
        self.keys = vec[i64]()
        self.best_state: i64 = NONE
        self.best_rank: i64 = _NEVER
        self.best_node: i64 = 0
        for root in graph.add_roots(bench):
            if not graph.is_opposed(root, bench.course.pulling):
                graph.store.load(root, bench.position)
                bench.regions.reach(bench.position)
                bench.regions.label_the_rest(bench.position)
                self._expand(root, NONE, NONE, 0)

    def is_exhausted(self) -> bool:
        return self.frontier.count == 0

    def run(self, work: i64) -> None:
        meter = self.bench.meter
        until = meter.work + work
        while meter.work < until and self.frontier.count and not self.graph.have_met:
            before = meter.work
            self._step()
            self.bench.deadlocks.earned += meter.work - before

    def _step(self) -> None:
        """Expand one node from the next cell, if it has a move that leads anywhere."""
        frontier = self.frontier
        cell = frontier.next_cell()
        heap = frontier.heaps[cell]
        while heap.count:
            key = heap.lowest_key()
            item = frontier.pop(cell)
            self.bench.meter.spend(40)
            node = item >> _NODE_SHIFT
            move = item & MOVE_MASK
            if move == _THE_REST:
                self._queue_the_rest(node)
                return
            if self.stale_cost and not item & _ADVISED:
                staler = self._staleness(self.niches[node], move) - (
                    item >> _STALE_SHIFT & _STALEST
                )
                if staler > 0:
                    item += staler << _STALE_SHIFT
                    frontier.push(cell, key + staler * self.stale_cost, item)
                    continue
            STATS[6] += 1
            if self._try(node, move, item & _ADVISED != 0):
                return

    def _try(self, node: i64, move: i64, is_advised: bool) -> bool:
        bench = self.bench
        graph = self.graph
        position = bench.position
        graph.store.load(self.states[node], position)
        play(position, move)
        bench.meter.spend(60)
        if bench.is_known_dead():
            STATS[7] += 1
            return False
        player = bench.regions.reach(position)
        state = graph.store.find(position, player)
        reached_by = link(self.states[node], move)
        if state != NONE:
            if graph.is_opposed(state, bench.course.pulling):
                graph.meet(reached_by, state)
                return True
            if graph.flags[state] & (self.visitor | DEAD):
                STATS[8] += 1
                return False
        bench.regions.label_the_rest(position)
        moved: i64 = NONE if move & VANISHES else destination_of(move)
        if bench.proves_dead(moved):
            return True
        if state == NONE:
            state = graph.add(position, player, bench.course.pulling, reached_by)
        if self.stale_cost:
            atom = self.niches[node] ^ self._atom(move)
            self.tries.put(atom, max(self.tries.get(atom), 0) + 1)
        self._expand(state, node, moved, self.unadvised[node] + (0 if is_advised else 1))
        return True

    def _atom(self, move: i64) -> i64:
        if KNOBS[10] == 1:
            return move >> 2
        if KNOBS[10] == 2:
            return origin_of(move)
        return destination_of(move)

    def _staleness(self, niche: i64, move: i64) -> i64:
        """0 for a square that no box has gone to in this niche; 1 more for each doubling."""
        tries = self.tries.get(niche ^ self._atom(move))
        staleness: i64 = 0
        while tries > 0 and staleness < _STALEST:
            staleness += 1
            tries >>= KNOBS[11]
        return staleness

    def _expand(self, state: i64, parent: i64, moved: i64, unadvised: i64) -> None:
        STATS[9] += 1
        self.graph.flags[state] |= self.visitor
        self.bench.list_moves(state, moved)
        rank = self._rank_moves()
        if rank == _NEVER:
            return
        niche: i64 = 0
        for term in self.terms:
            if term.makes_cells:
                niche = (niche * 251 + term.feature.now) & 0xFFFFFFFF
        niche <<= 28
        node = len(self.states)
        if self.mode == 0:
            cell = self.frontier.cell_for(0, rank)
        elif parent == NONE or rank < self.best_ranks[parent] or self.mode == 2:
            cell = self.frontier.cell_for(niche, rank)
        else:
            cell = self.cells[parent]
            if self.mode == 1:
                niche = self.niches[parent]
        if rank < self.best_rank:
            self.best_rank = rank
            self.best_state = state
            self.best_node = node
        self.states = append(self.states, state)
        self.unadvised = append(self.unadvised, unadvised)
        self.best_ranks = append(
            self.best_ranks, rank if parent == NONE else min(rank, self.best_ranks[parent])
        )
        self.cells = append(self.cells, cell)
        self.niches = append(self.niches, niche)
        self.bench.meter.spend(150)
        STATS[10] += self.bench.macros.count
        self._look_for_meetings(state)
        if self.unadvised_cost:
            self._queue_advised(node)
        self._add_costs(node)
        self._queue_first_few(node)

    def _rank_moves(self) -> i64:
        """Fill `keys` with each move's rank, and return the position's own."""
        macros = self.bench.macros
        if len(self.keys) < macros.count:
            self.keys = filled(len(macros.moves), 0)
        keys = self.keys
        for index in range(macros.count):
            keys[index] = 0
        rank: i64 = 0
        for term in self.terms:
            feature = term.feature
            feature.update()
            if feature.now == INFINITE and KNOBS[12]:
                return _NEVER
            weight = term.weight
            rank += weight * feature.now
            after = feature.after
            for index in range(macros.count):
                keys[index] += weight * after[index]
        return rank

    def _look_for_meetings(self, state: i64) -> None:
        bench = self.bench
        graph = self.graph
        position = bench.position
        box_keys = bench.board.box_keys
        opposed = graph.pushed_boxes if bench.course.pulling else graph.pulled_boxes
        player = position.player
        for index in range(bench.macros.count):
            move = bench.macros.moves[index]
            origin = origin_of(move)
            destination = destination_of(move)
            if opposed.get(position.hash ^ box_keys[origin] ^ box_keys[destination]) != NONE:
                play(position, move)
                met = graph.store.find(position, bench.regions.reach(position))
                if met != NONE and graph.is_opposed(met, bench.course.pulling):
                    graph.meet(link(state, move), met)
                position.move(destination, origin)
        position.player = player
        bench.meter.spend(5 * bench.macros.count)

    def _queue_advised(self, node: i64) -> None:
        count = self.bench.macros.count
        nominees = vec[i64]()
        for term in self.terms:
            if term.advises:
                nominee = self._nominee(term.feature)
                if nominee != NONE and nominee not in nominees:
                    nominees = append(nominees, nominee)
        if 0 < count <= 2 and not len(nominees):
            nominees = append(nominees, 0 if count == 1 or self.keys[0] <= self.keys[1] else 1)
        for index in nominees:
            if self.keys[index] != _NEVER:
                key = self.keys[index] + self.unadvised[node] * self.unadvised_cost
                item = node << _NODE_SHIFT | _ADVISED | self.bench.macros.moves[index]
                self.frontier.push(self.cells[node], key, item)
                self.keys[index] = _NEVER

    def _nominee(self, feature: Feature) -> i64:
        """The best move that improves a feature and does not harm the first one."""
        keys = self.keys
        after = feature.after
        first = self.terms[0].feature
        for _turn in range(KNOBS[13] + 1):
            best: i64 = NONE
            lowest: i64 = _NEVER
            for index in range(self.bench.macros.count):
                improves = after[index] < feature.now
                if improves and keys[index] < lowest and first.after[index] <= first.now:
                    best = index
                    lowest = keys[index]
            self.bench.meter.spend(self.bench.macros.count)
            if best == NONE or not KNOBS[13] or not self._is_known_dead(best):
                return best
            keys[best] = _NEVER
        return NONE

    def _is_known_dead(self, index: i64) -> bool:
        position = self.bench.position
        move = self.bench.macros.moves[index]
        if move & VANISHES:
            return False
        player = position.player
        play(position, move)
        is_dead = self.bench.is_known_dead()
        position.move(destination_of(move), origin_of(move))
        position.player = player
        return is_dead

    def _add_costs(self, node: i64) -> None:
        cost = (self.unadvised[node] + 1) * self.unadvised_cost
        macros = self.bench.macros
        keys = self.keys
        for index in range(macros.count):
            if keys[index] != _NEVER:
                keys[index] += cost
                if self.stale_cost:
                    keys[index] += self.stale_cost * self._staleness(
                        self.niches[node], macros.moves[index]
                    )
        self.bench.meter.spend((5 if self.stale_cost else 1) * macros.count)

    def _queue_first_few(self, node: i64) -> None:
        """Most moves are never tried, so all but the best wait as a single item."""
        keys = self.keys
        count = self.bench.macros.count
        bar: i64 = _NEVER
        if count > 2 * _FIRST_FEW:
            lowest = filled(_FIRST_FEW, _NEVER)
            for index in range(count):
                place: i64 = _FIRST_FEW - 1
                if keys[index] < lowest[place]:
                    while place and lowest[place - 1] > keys[index]:
                        lowest[place] = lowest[place - 1]
                        place -= 1
                    lowest[place] = keys[index]
            bar = lowest[_FIRST_FEW - 1]
            self.bench.meter.spend(100 + count)
        room: i64 = 2 * _FIRST_FEW
        for index in range(count):
            if keys[index] <= bar and keys[index] != _NEVER and (room > 0 or keys[index] < bar):
                self._queue(node, index)
                room -= 1
        if bar != _NEVER:
            self.frontier.push(self.cells[node], bar + 1, node << _NODE_SHIFT | _THE_REST)

    def _queue_the_rest(self, node: i64) -> None:
        STATS[11] += 1
        bench = self.bench
        self.graph.store.load(self.states[node], bench.position)
        bench.regions.reach(bench.position)
        bench.regions.label_the_rest(bench.position)
        bench.list_moves(self.states[node], NONE)
        self._rank_moves()
        self._add_costs(node)
        for index in range(bench.macros.count):
            self._queue(node, index)

    def _queue(self, node: i64, index: i64) -> None:
        move = self.bench.macros.moves[index]
        item = node << _NODE_SHIFT | move
        if self.stale_cost:
            item |= self._staleness(self.niches[node], move) << _STALE_SHIFT
        self.frontier.push(self.cells[node], self.keys[index], item)
        self.bench.meter.spend(15)

    def forget(self) -> None:
        """Free the visitor's bit for another search."""
        for state in self.states:
            self.graph.flags[state] &= ~self.visitor

    def size_in_bytes(self) -> i64:
        size = self.frontier.size_in_bytes() + self.tries.size_in_bytes() + 40 * len(self.states)
        for term in self.terms:
            size += term.feature.size_in_bytes()
        return size
