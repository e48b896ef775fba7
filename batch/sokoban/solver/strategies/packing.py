"""Finds the order in which the goals can be filled, and then follows it."""

from collections.abc import Callable
from typing import Final

from batch.sokoban.solver.heuristics.heuristic import Heuristic
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.heuristics.presets import following, following_advice, unpacking
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.strategies.two_phase import TwoPhaseStrategy
from batch.sokoban.solver.strategies.unpacking import UnpackingContext
from batch.sokoban.solver.successors.search_context import SearchContext

_FIRST_ROUND: Final = 2_000_000


class Packing(TwoPhaseStrategy):
    def __init__(
        self,
        solver: SolverContext,
        meetings: MeetingTable,
        heuristic_for: Callable[[SearchContext, PackingPlan], Heuristic],
        open_floor_only: bool = True,
    ) -> None:
        super().__init__(solver, meetings, _FIRST_ROUND)
        self.open_floor_only: Final = open_floor_only
        self.heuristic_for: Final = heuristic_for

    def start_preparing(self) -> FeatureSearch:
        context = UnpackingContext(self.solver, self.open_floor_only)
        return FeatureSearch(context.meetings, unpacking(context))

    def is_prepared(self, preparing: FeatureSearch) -> bool:
        return preparing.is_finished() or preparing.best_rank <= 0

    def heuristic_to(self, preparing: FeatureSearch) -> Heuristic:
        best = preparing.best_state
        plan = PackingPlan(preparing.boxes_of(best), preparing.meetings.moves_to(best))
        return self.heuristic_for(self.solver.forward, plan)


def packing(solver: SolverContext, meetings: MeetingTable) -> Packing:
    return Packing(solver, meetings, following)


def advised_packing(solver: SolverContext, meetings: MeetingTable) -> Packing:
    return Packing(solver, meetings, following_advice, open_floor_only=False)
