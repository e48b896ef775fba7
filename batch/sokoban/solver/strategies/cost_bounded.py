"""Cost-bounded search: looks for a solution of at most a given number of pushes."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.containers.int_map import IntMap
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.heuristics.heuristic import Heuristic, Term
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.heuristics.presets import following, following_partial_order
from batch.sokoban.solver.model.move import MOVE_BITS, MOVE_MASK
from batch.sokoban.solver.searches.meeting_table import ROOT, MeetingTable
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.strategies.packing import Packing, Preset
from batch.sokoban.solver.strategies.portfolio import Portfolio
from batch.sokoban.solver.successors.search_context import SearchContext

_ENOUGH_MOVES: Final = 4


class CostBoundedContext(SearchContext):
    """Lists only the moves after which the pushes so far plus the matching fit `max_pushes`."""

    def __init__(self, context: SearchContext, meetings: MeetingTable, max_pushes: i64) -> None:
        super().__init__(context.direction, context.deadlocks)
        self.meetings: Final = meetings
        self.max_pushes: Final = max_pushes
        self.matching: Final = Matching(context.direction)
        self.depths: Final = IntMap()
        self.estimate: i64 = 0
        self.estimates = vec[i64]()
        self.progress: Feature | None = None  # set it to drop moves greedily

    def list_moves(self, state: i64, moved: i64) -> None:
        depth = self._depth_of(state)
        position = self.position
        macros = self.macros
        super().list_moves(state, moved)
        self.estimate = depth + self.matching.update(position)
        if self.estimate > self.max_pushes:
            macros.count = 0
        if len(self.estimates) < macros.count:
            self.estimates = filled(len(macros.moves), 0)
        kept: i64 = 0
        for index in range(macros.count):
            left = self.matching.total_after(macros.moves[index], position.player, 0)
            estimate = depth + macros.lengths[index] + left
            if estimate <= self.max_pushes:
                macros.copy_move(index, kept)
                self.estimates[kept] = estimate
                kept += 1
        macros.count = kept
        if self.progress is not None:
            self._keep_only_progress(self.progress)

    def _keep_only_progress(self, progress: Feature) -> None:
        """If some moves make progress and waste no push, a few of them are enough."""
        macros = self.macros
        progress.update()
        kept: i64 = 0
        for index in range(macros.count):
            is_direct = self.estimates[index] <= self.estimate
            if is_direct and progress.after[index] < progress.now and kept < _ENOUGH_MOVES:
                macros.copy_move(index, kept)
                self.estimates[kept] = self.estimates[index]
                kept += 1
        if kept:
            macros.count = kept

    def _depth_of(self, state: i64) -> i64:
        reached_by = self.meetings.links[state]
        if reached_by == ROOT:
            return 0
        if self.depths.get(state) == NONE:
            parent = reached_by >> MOVE_BITS
            depth = self._depth_of(parent)
            self.meetings.table.load(parent, self.position)
            self.depths.put(state, depth + len(self.macros.single_steps(reached_by & MOVE_MASK)))
            self.meetings.table.load(state, self.position)
            self.label_regions()
        return self.depths.get(state)


class SolutionLength(Feature):
    """The pushes so far, and the matching for the rest."""

    def __init__(self, context: CostBoundedContext) -> None:
        super().__init__(context)
        self.bounded: Final = context

    def measure(self) -> i64:
        return min(self.bounded.estimate, INFINITE)

    def measure_moves(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            after[index] = self.bounded.estimates[index]


def build_cost_bounded(solver: SolverContext, max_pushes: i64) -> Portfolio:
    """A portfolio that finds only solutions within `max_pushes`, and may miss some."""
    portfolio = Portfolio(solver)

    def add(preset: Preset, weight: i64, is_greedy: bool) -> None:
        context = CostBoundedContext(solver.forward, portfolio.meetings, max_pushes)

        def within_bound(_context: SearchContext, plan: PackingPlan) -> Heuristic:
            heuristic = preset(context, plan)
            heuristic.terms.append(Term(SolutionLength(context), weight, is_axis=True))
            context.progress = heuristic.progress if is_greedy else None
            return heuristic

        portfolio.add(Packing(solver, portfolio.meetings, within_bound), 1)

    add(following, 100, is_greedy=False)
    add(following, 1000, is_greedy=True)
    add(following_partial_order, 10**5, is_greedy=True)
    return portfolio
