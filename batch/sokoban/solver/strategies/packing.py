"""Finds an order in which the goals can be filled, and then follows it."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.heuristics.heuristic import Heuristic
from batch.sokoban.solver.heuristics.novelty import BY_DESTINATION, BY_NEIGHBOURS
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.settings import setting
from batch.sokoban.solver.strategies.planning import Planning
from batch.sokoban.solver.successors.search_context import SearchContext

Preset = Callable[[SearchContext, PackingPlan], Heuristic]

_LONG_ROUND: Final = 100_000_000


class Packing(Search):
    """Each round is a fresh forward search that follows a new plan, and is longer than the last.

    A good plan is often followed quickly or not at all, so each gets only one round. Once rounds
    are long, the kind of novelty varies too.
    """

    def __init__(self, solver: SolverContext, meetings: MeetingTable, preset: Preset) -> None:
        self.solver: Final = solver
        self.meetings: Final = meetings
        self.preset: Final = preset  # how a plan is followed
        self.planning: Final = Planning(solver)
        self.follower: FeatureSearch | None = None
        self.rounds: i64 = 0
        self.round: i64 = 1000 * setting("packing.first_round")
        self._begin_planning()

    def run(self, work: i64) -> None:
        plan = self.planning.plan
        if plan is None:
            self.planning.run(work)
        elif self.follower is None:
            self._begin_round(plan)
        elif self.follower.is_round_over():
            self._end_round(self.follower)
        else:
            self.follower.run(work)

    def is_finished(self) -> bool:
        """Without a meeting, the follower has run out of moves: there is no solution."""
        return self.follower is not None and self.follower.is_finished()

    def size_in_bytes(self) -> i64:
        size = self.planning.size_in_bytes()
        return size if self.follower is None else size + self.follower.size_in_bytes()

    def _begin_planning(self) -> None:
        self.planning.begin_round(self.round * setting("packing.planning_percent") // 100)

    def _begin_round(self, plan: PackingPlan) -> None:
        before = self.solver.budget.work
        heuristic = self.preset(self.solver.forward, plan)
        if self.round >= _LONG_ROUND and self.rounds % 2:
            heuristic.aspects ^= BY_DESTINATION ^ BY_NEIGHBOURS
        self.follower = FeatureSearch(self.meetings, heuristic)
        self.follower.begin_round(max(self.round, 2 * (self.solver.budget.work - before)))

    def _end_round(self, follower: FeatureSearch) -> None:
        follower.close()
        self.follower = None
        self.rounds += 1
        self.round += self.round * setting("packing.growth") // 100
        self._begin_planning()
