"""For a level that starts nearly packed: the player goes out to the stray boxes, and then home.

###########
#* ##     #      To get to the stray box, the player must push another off its goal. The other
#@ *    $.#      strategies count that as a loss. This one counts it as progress until the stray
#* ##     #      has moved.
###########
"""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.heuristics.presets import opening_then_closing, touring, touring_openly
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.meeting_table import MeetingTable
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.searches.solver_context import SolverContext

# Each with whether it searches backward.
_HEURISTICS: Final = (
    (opening_then_closing, False),
    (opening_then_closing, True),
    (touring, False),
    (touring_openly, True),
)


def is_nearly_packed(solver: SolverContext) -> bool:
    board = solver.board
    return 2 * len(set(board.boxes) & set(board.goals)) > len(board.boxes)


class RoundTrip(Search):
    """Four searches share the work equally. They never restart: the way out is long to find."""

    def __init__(self, solver: SolverContext, meetings: MeetingTable) -> None:
        self.solver: Final = solver
        self.meetings: Final = meetings
        self.unstarted: Final = list(_HEURISTICS)
        self.searches: Final[list[FeatureSearch]] = []

    def run(self, work: i64) -> None:
        if self.unstarted:
            heuristic_for, pulling = self.unstarted.pop(0)
            heuristic = heuristic_for(self.solver.context(pulling))
            self.searches.append(FeatureSearch(self.meetings, heuristic))
        else:
            min(self.searches, key=lambda search: search.spent).run(work)

    def is_finished(self) -> bool:
        return any(search.is_finished() for search in self.searches)

    def size_in_bytes(self) -> i64:
        return sum(search.size_in_bytes() for search in self.searches)
