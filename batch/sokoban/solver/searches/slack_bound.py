"""A lower bound on the pushes: the matching, plus the slack that each end of the level forces.

The detour search from the goals finds the slack of filling them, and the one from the start that
of getting the boxes out. The two may be added, because the second does not count any slack that
the first relied on. This is saturated cost partitioning.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, filled
from batch.sokoban.solver.heuristics.potentials import DualPotentials
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.searches.detours import DetourSearch
from batch.sokoban.solver.searches.priced_groups import PricedGroups
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.searches.solver_context import SolverContext

_MOST_WORK_FROM_THE_GOALS: Final = 20_000_000  # it usually ends within a hundredth of this
_WORK_BEFORE_GROUPS: Final = 2_000_000  # most small levels need no more


class SlackBound(Search):
    def __init__(self, solver: SolverContext) -> None:
        board = solver.board
        self.solver: Final = solver
        self.potentials: Final = DualPotentials(solver.forward.direction)
        slacks = _reversed(self.potentials.slacks(), solver.forward.direction.box_steps)
        self.search = DetourSearch(solver.backward, slacks, board.marks(board.boxes), board.goals)
        self.groups: PricedGroups | None = None
        self.work_of_groups: i64 = _WORK_BEFORE_GROUPS
        self.settled: i64 = self.potentials.pushes_without_slack  # all but the search in hand

    def proved(self) -> i64:
        by_groups = i64(0) if self.groups is None else self.groups.least
        bound = self.settled + max(self.search.least, by_groups)
        return min(bound + _parity_gap(self.solver.board, bound), INFINITE)

    def run(self, work: i64) -> None:
        search, groups = self.search, self.groups
        if groups is not None and self.work_of_groups < search.spent and not groups.is_finished():
            before = self.solver.budget.work
            groups.run(work)
            self.work_of_groups += self.solver.budget.work - before
            return
        search.run(work)
        if groups is None and (search.is_finished() or search.spent > _MOST_WORK_FROM_THE_GOALS):
            self._turn_to_the_start()

    def is_finished(self) -> bool:
        return self.search.is_finished()

    def size_in_bytes(self) -> i64:
        of_groups = i64(0) if self.groups is None else self.groups.size_in_bytes()
        return self.search.size_in_bytes() + of_groups

    def free_memory(self) -> bool:
        return self.search.free_memory() or (self.groups is not None and self.groups.free_memory())

    def _turn_to_the_start(self) -> None:
        forward = self.solver.forward
        slacks = _reversed(self.search.slacks_left(), self.solver.backward.direction.box_steps)
        exits = self._goals_without_slack()
        self.settled += self.search.least
        self.search = DetourSearch(forward, slacks, exits, forward.board.boxes)
        self.groups = PricedGroups(forward, slacks, exits)

    def _goals_without_slack(self) -> vec[i64]:
        """Not those that are only on the way to a cheaper one."""
        board = self.solver.board
        marks = filled(board.size, 0)
        for goal in board.goals:
            if self.potentials.prices[goal] == self.potentials.lowest_on(goal):
                marks[goal] = 1
        return marks


def _reversed(slacks: vec[i64], box_steps: vec[i64]) -> vec[i64]:
    """Each move's slack, by the arrival of the move that undoes it."""
    undone = filled(len(slacks), INFINITE)
    for arrival in range(len(slacks)):
        if slacks[arrival] < INFINITE:
            undone[arrival - 4 * box_steps[arrival & 3]] = slacks[arrival]
    return undone


def _parity_gap(board: Board, pushes: i64) -> i64:
    """Every push changes a box's colour on a chessboard, so all solutions have one parity."""
    colours = pushes
    for index in range(len(board.boxes)):
        for square in (board.boxes[index], board.goals[index]):
            colours += square // board.width + square % board.width
    return colours & 1
