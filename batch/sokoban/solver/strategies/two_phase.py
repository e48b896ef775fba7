"""The shape of most strategies: one search prepares a subgoal for another."""

from typing import Final, NamedTuple

from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.heuristics.heuristic import Heuristic
from batch.sokoban.solver.heuristics.novelty import BY_DESTINATION, BY_NEIGHBOURS
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.searches.solver_context import SolverContext

_MAIN_SHARE: Final = 3  # times the work of preparing


class Rounds(NamedTuple):
    """The work of preparing, round by round."""

    first: int
    growth_percent: int
    long: int = 32_000_000


class TwoPhaseStrategy(Search):
    """A preparing search looks for a subgoal, and a main search heads for the best one so far.

    They alternate in rounds that grow. The main search restarts when the subgoal has changed. Once
    rounds are long it always does, with the other kind of novelty each time: a search that has
    failed for so long is more likely lost than nearly there.
    """

    def __init__(self, solver: SolverContext, meetings: MeetingTable, rounds: Rounds) -> None:
        self.solver: Final = solver
        self.meetings: Final = meetings
        self.preparing: FeatureSearch | None = None
        self.main: FeatureSearch | None = None
        self.is_preparing = True
        self.subgoal: i64 = NONE
        self.swaps_novelty = False
        self.rounds: Final = rounds
        self.round: i64 = rounds.first

    def start_preparing(self) -> FeatureSearch:
        raise NotImplementedError

    def heuristic_to(self, preparing: FeatureSearch) -> Heuristic:
        """The main search's heuristic to the best state that the preparing search has found."""
        raise NotImplementedError

    def is_prepared(self, preparing: FeatureSearch) -> bool:
        """Whether no better subgoal can be found."""
        return preparing.is_finished()

    def is_finished(self) -> bool:
        """Without a meeting, a complete search has run out of moves: there is no solution."""
        for search in (self.preparing, self.main):
            if search is not None and search.meetings is self.meetings and search.is_finished():
                return True
        return False

    def run(self, work: i64) -> None:
        if self.preparing is None:
            self.preparing = self.start_preparing()
            self.preparing.begin_round(self.round)
        elif self.is_preparing:
            self._prepare(self.preparing, work)
        elif self.main is not None:
            self.main.run(work)
            if self.main.is_round_over():
                self.next_round(self.preparing)

    def _prepare(self, preparing: FeatureSearch, work: i64) -> None:
        until = preparing.spent + work
        while not self.is_prepared(preparing) and not preparing.is_round_over():
            if preparing.spent >= until:
                return
            preparing.run(1)
        if not self.is_finished():
            self._begin_main_round(preparing)

    def _begin_main_round(self, preparing: FeatureSearch) -> None:
        is_long = self.round >= self.rounds.long
        before = self.solver.budget.work
        if self.main is None or preparing.best_state != self.subgoal or is_long:
            self.subgoal = preparing.best_state
            if self.main is not None:
                self.main.close()
            heuristic = self.heuristic_to(preparing)
            self.swaps_novelty = is_long and not self.swaps_novelty
            if self.swaps_novelty:
                heuristic.aspects ^= BY_DESTINATION ^ BY_NEIGHBOURS
            self.main = FeatureSearch(self.meetings, heuristic)
        set_up = self.solver.budget.work - before
        self.main.begin_round(max(_MAIN_SHARE * self.round, 2 * set_up))
        self.is_preparing = False

    def next_round(self, preparing: FeatureSearch) -> None:
        self.is_preparing = True
        self.round += self.round * self.rounds.growth_percent // 100
        preparing.begin_round(self.round)

    def start_afresh(self, growth_percent: i64) -> None:
        """In place of the next round: drop the subgoal, and look for another."""
        self.is_preparing = True
        self.round += self.round * growth_percent // 100
        self.preparing = None
        self.subgoal = NONE

    def size_in_bytes(self) -> i64:
        size: i64 = 0
        for search in (self.preparing, self.main):
            if search is not None:
                size += search.size_in_bytes()
                if search.meetings is not self.meetings:
                    size += search.meetings.size_in_bytes()
        return size
