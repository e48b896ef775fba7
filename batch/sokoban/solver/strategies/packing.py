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
from batch.sokoban.solver.strategies.two_phase import TwoPhaseStrategy
from batch.sokoban.solver.strategies.unpacking import UnpackingContext
from batch.sokoban.solver.successors.search_context import SearchContext

_FIRST_ROUND: Final = 1_000_000


class Packing(TwoPhaseStrategy):
    """A good plan is followed quickly or not at all, so each round tries another."""

    def __init__(
        self,
        solver: SolverContext,
        meetings: MeetingTable,
        heuristic_for: Callable[[SearchContext, PackingPlan], Heuristic],
    ) -> None:
        super().__init__(solver, meetings, _FIRST_ROUND)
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
