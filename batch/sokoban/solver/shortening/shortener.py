"""Shortens a solution, fewest pushes first and then fewest moves, within a budget of work."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.shortening.loops import without_loops
from batch.sokoban.solver.shortening.sweep import Sweep
from batch.sokoban.solver.shortening.vicinity import VicinitySearch

# The work for each push and box, on top of a fraction of the work of finding the solution.
_WORK_TO_CUT_PUSHES: Final = 1000
_WORK_TO_CUT_MOVES: Final = 300
# With many boxes, even a short solution that was found at once can be far from the shortest.
_WORK_PER_PAIR_OF_BOXES: Final = 15_000
_MOST_BOXES_ALLOWED_FOR: Final = 30

_NEAR: Final = 2  # how many runs earlier or later a box may move
_FAR: Final = 6


class Shortener:
    """`pushes` is a whole solution at every moment, so a deadline may fall at any."""

    def __init__(self, solver: SolverContext, pushes: vec[i64]) -> None:
        self.solver: Final = solver
        self.budget: Final = solver.budget
        self.sweep: Final = Sweep(solver.graph, pushes)
        self.capped_boxes: Final[i64] = min(len(solver.board.boxes), _MOST_BOXES_ALLOWED_FOR)
        self.is_stuck = False  # more work would cut no more pushes

    def pushes(self) -> vec[i64]:
        return self.sweep.pushes

    def adopt(self, pushes: vec[i64]) -> None:
        self.sweep.pushes = pushes

    def cut_pushes(self, work: i64) -> None:
        """Cheap passes first: they shrink the solution that the costly ones must cover."""
        work += _WORK_PER_PAIR_OF_BOXES * self.capped_boxes * self.capped_boxes
        until = self._deadline(work, _WORK_TO_CUT_PUSHES)
        self.adopt(without_loops(self.solver.forward, self.sweep.pushes))
        while self.sweep.straighten(0, until):
            pass
        while self.budget.work < until:
            length = len(self.sweep.pushes)
            self.sweep.straighten(_NEAR, until)
            self.sweep.reorder(_NEAR, until)
            self._search_vicinity(until)
            if len(self.sweep.pushes) == length:
                self.is_stuck = self.budget.work < until
                return

    def cut_moves(self, work: i64) -> None:
        until = self._deadline(work, _WORK_TO_CUT_MOVES)
        self.sweep.reorder(_NEAR, until)
        while self.sweep.reorder(_FAR, until):
            pass

    def _deadline(self, work: i64, allowance: i64) -> i64:
        return self.budget.work + work + allowance * self.capped_boxes * len(self.sweep.pushes)

    def _search_vicinity(self, until: i64) -> None:
        if self.budget.work >= until:
            return
        search = VicinitySearch(self.solver.forward, self.solver.backward, self.sweep.pushes)
        search.start()
        self.solver.run(search, until - self.budget.work)
        self.solver.remove(search)
        if search.has_solution:
            self.adopt(search.solution())
