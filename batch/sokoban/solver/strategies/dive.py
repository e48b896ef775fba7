"""A backward search pulls the boxes far from the goals; a forward one heads for that position."""

from typing import Final

from batch.sokoban.solver.heuristics.heuristic import Heuristic
from batch.sokoban.solver.heuristics.presets import diving, placing
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.strategies.two_phase import TwoPhaseStrategy

_FIRST_ROUND: Final = 500_000


class Dive(TwoPhaseStrategy):
    def __init__(self, solver: SolverContext, meetings: MeetingTable) -> None:
        super().__init__(solver, meetings, _FIRST_ROUND)

    def start_preparing(self) -> FeatureSearch:
        return FeatureSearch(self.meetings, diving(self.solver.backward))

    def heuristic_to(self, preparing: FeatureSearch) -> Heuristic:
        return placing(self.solver.forward, preparing.boxes_of(preparing.best_state))
