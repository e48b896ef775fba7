"""Finds an order in which the goals can be filled, and then follows it."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.heuristics.heuristic import Heuristic
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.heuristics.presets import BOX_LEFT, unpacking
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.strategies.two_phase import Rounds, TwoPhaseStrategy
from batch.sokoban.solver.strategies.unpacking import UnpackingContext
from batch.sokoban.solver.successors.search_context import SearchContext

_ROUNDS: Final = Rounds(first=1_000_000, growth_percent=100)
_GROWTH_PERCENT_PER_PLAN: Final = 50


class Packing(TwoPhaseStrategy):
    """Keeps to the first complete plan that it finds."""

    def __init__(
        self,
        solver: SolverContext,
        meetings: MeetingTable,
        heuristic_for: Callable[[SearchContext, PackingPlan], Heuristic],
    ) -> None:
        super().__init__(solver, meetings, _ROUNDS)
        self.heuristic_for: Final = heuristic_for
        self.plans: i64 = 0

    def start_preparing(self) -> FeatureSearch:
        context = UnpackingContext(self.solver, self.plans)
        self.plans += 1
        return FeatureSearch(context.meetings, unpacking(context))

    def is_prepared(self, preparing: FeatureSearch) -> bool:
        return preparing.is_finished() or preparing.best_rank < BOX_LEFT

    def heuristic_to(self, preparing: FeatureSearch) -> Heuristic:
        meetings = preparing.meetings
        backward = self.solver.backward
        meetings.table.load(meetings.ancestor(preparing.best_state, 0), backward.position)
        plan = PackingPlan(backward, meetings.moves_to(preparing.best_state))
        return self.heuristic_for(self.solver.forward, plan)


class PackingByManyPlans(Packing):
    """A good plan is often followed quickly or not at all, so each round tries another."""

    def next_round(self, preparing: FeatureSearch) -> None:
        if self.is_prepared(preparing):
            self.start_afresh(_GROWTH_PERCENT_PER_PLAN)
        else:
            super().next_round(preparing)
