"""A backward search pulls the boxes far from the goals; a forward one heads for that position."""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.heuristics.heuristic import Heuristic
from batch.sokoban.solver.heuristics.presets import diving, placing
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.strategies.two_phase import Rounds, TwoPhaseStrategy

# A subgoal is reached soon or not at all, so there are many rounds and each starts a new search.
_ROUNDS: Final = Rounds(first=500_000, growth_percent=25, long=0)
_PERCENTS_OF_PATH: Final = (100, 85, 70, 55)


class Dive(TwoPhaseStrategy):
    """While the dive gets no deeper, each round heads for an earlier position on its path."""

    def __init__(self, solver: SolverContext, meetings: MeetingTable) -> None:
        super().__init__(solver, meetings, _ROUNDS)
        self.deepest: i64 = NONE
        self.failures: i64 = 0  # since the dive got there

    def start_preparing(self) -> FeatureSearch:
        return FeatureSearch(self.meetings, diving(self.solver.backward))

    def heuristic_to(self, preparing: FeatureSearch) -> Heuristic:
        subgoal = preparing.best_state
        self.failures = self.failures + 1 if subgoal == self.deepest else 0
        self.deepest = subgoal
        percent = _PERCENTS_OF_PATH[self.failures % len(_PERCENTS_OF_PATH)]
        if percent < 100:
            subgoal = self.meetings.ancestor(subgoal, percent)
        return placing(self.solver.forward, preparing.boxes_of(subgoal))
