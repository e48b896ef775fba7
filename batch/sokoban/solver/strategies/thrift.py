"""Searches afresh for a solution within a budget of pushes, wasting as few as it can."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.bounds.matching import Matching
from batch.sokoban.solver.features.feature import Feature
from batch.sokoban.solver.guidance.guide import Guide, Term
from batch.sokoban.solver.guidance.guides import following
from batch.sokoban.solver.moves.move import MOVE_BITS, MOVE_MASK, arrival_of, origin_of
from batch.sokoban.solver.packing.plan import PackingPlan
from batch.sokoban.solver.searches.graph import ROOT, Graph
from batch.sokoban.solver.strategies.packing import Packing
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.tables.int_map import IntMap
from batch.sokoban.solver.workbench import Workbench
from batch.sokoban.solver.workshop import Workshop


class ThriftyBench(Workbench):
    """Lists only the moves after which the pushes so far and the matching fit the budget."""

    def __init__(self, bench: Workbench, graph: Graph, budget: i64) -> None:
        super().__init__(bench.course, bench.deadlocks)
        self.graph: Final = graph
        self.budget: Final = budget
        self.matching: Final = Matching(bench.course, bench.course.distances())
        self.depths: Final = IntMap()
        self.estimate: i64 = 0
        self.estimates = vec[i64]()

    def list_moves(self, state: i64, moved: i64) -> None:
        depth = self._depth_of(state)
        position = self.position
        terrain = self.course.terrain
        macros = self.macros
        super().list_moves(state, moved)
        self.estimate = depth + self.matching.update(position)
        if self.estimate > self.budget:
            macros.count = 0
        if len(self.estimates) < macros.count:
            self.estimates = filled(len(macros.moves), 0)
        released: i64 = NONE
        kept: i64 = 0
        for index in range(macros.count):
            move = macros.moves[index]
            if origin_of(move) != released:
                released = origin_of(move)
                self.matching.release(terrain.spot_of(released, position.player), 0)
            estimate = depth + macros.lengths[index]
            estimate += self.matching.total_with(terrain.spots[arrival_of(move)])
            if estimate <= self.budget:
                macros.copy_move(index, kept)
                self.estimates[kept] = estimate
                kept += 1
        macros.count = kept

    def _depth_of(self, state: i64) -> i64:
        reached_by = self.graph.links[state]
        if reached_by == ROOT:
            return 0
        if self.depths.get(state) == NONE:
            parent = reached_by >> MOVE_BITS
            depth = self._depth_of(parent)
            self.graph.store.load(parent, self.position)
            self.depths.put(state, depth + len(self.single_steps(reached_by & MOVE_MASK)))
            self.graph.store.load(state, self.position)
            self.regions.reach(self.position)
            self.regions.label_the_rest(self.position)
        return self.depths.get(state)


class SolutionLength(Feature):
    """The pushes so far, and the matching for the rest."""

    def __init__(self, bench: ThriftyBench) -> None:
        super().__init__(bench)
        self.thrifty: Final = bench

    def measure(self) -> i64:
        return min(self.thrifty.estimate, INFINITE)

    def foresee(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            after[index] = self.thrifty.estimates[index]


def assemble_thrifty(shop: Workshop, budget: i64) -> Portfolio:
    """A portfolio that finds only solutions within the budget, and may miss some."""
    portfolio = Portfolio(shop)
    bench = ThriftyBench(shop.forward, portfolio.graph, budget)

    def following_thriftily(_bench: Workbench, plan: PackingPlan) -> Guide:
        guide = following(bench, plan)
        guide.terms.append(Term(SolutionLength(bench), 100, is_axis=True))
        return guide

    portfolio.add(Packing(shop, portfolio.graph, following_thriftily, is_choosy=True), 1, 0)
    return portfolio
