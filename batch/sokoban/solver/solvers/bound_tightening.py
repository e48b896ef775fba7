"""Raises the lower bound and shortens the best solution, in turns, until they meet."""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.searches.bidirectional import BidirectionalSearch
from batch.sokoban.solver.searches.fewest_moves import FewestMoves
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.searches.slack_bound import SlackBound
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.shortening.objective import Objective, first_count
from batch.sokoban.solver.solvers.improvement import Improvement

_FIRST_ROUND: Final = 2_000_000


class BoundTightening:
    """The exact search would get there alone, but only on a small level.

    Unless a proof is needed, the bounds get less of the work, and the exact search must leave most
    of the memory to the shortening.
    """

    def __init__(self, solver: SolverContext, objective: Objective, needs_proof: bool) -> None:
        self.solver: Final = solver
        self.objective: Final = objective
        self.needs_proof: Final = needs_proof
        self.improvement: Final = Improvement(solver, objective)
        self.exact: BidirectionalSearch | None = None
        self.slack: SlackBound | None = None
        self.proved: i64 = 0
        self.is_exhausted = False

    def is_optimal(self) -> bool:
        best = self.improvement.best
        return best is not None and first_count(best.cost) == self.proved

    def run(self) -> None:
        """Go on until a solution is proved optimal, or it is proved that there is none."""
        self._start_exact()
        work: i64 = _FIRST_ROUND
        self._run_exact(work)
        while not self._is_finished():
            self._run_slack(2 * work if self.needs_proof else work // 6)
            if not self._is_finished():
                self.improvement.run(work, self.proved)
            if not self._is_finished():
                self._run_exact(work // 2 if self.needs_proof else work // 12)
            work += work >> 4

    def _is_finished(self) -> bool:
        return self.is_optimal() or self.is_exhausted or self.improvement.is_unsolvable

    def _start_exact(self) -> None:
        if self.objective.counts_moves:
            self.exact = FewestMoves(self.solver.forward, self.solver.backward)
        else:
            exact = FewestPushes(self.solver.forward, self.solver.backward)
            exact.start()
            self.exact = exact

    def _run_exact(self, work: i64) -> None:
        exact, best = self.exact, self.improvement.best
        if exact is None:
            return
        if best is not None:
            exact.set_upper_bound(first_count(best.cost))
        exact.set_lower_bound(self.proved)
        try:
            self.solver.run(exact, work)
            self.is_exhausted = exact.is_finished()
        finally:
            self.proved = exact.proved
            if exact.has_solution:
                self.improvement.add(exact.solution())
                exact.has_solution = False  # it is taken
        is_large = exact.size_in_bytes() > self.solver.budget.max_bytes // 4
        if self.is_exhausted or (is_large and not self.needs_proof):
            self.solver.remove(exact)
            self.exact = None

    def _run_slack(self, work: i64) -> None:
        if not self.objective.counts_moves:
            self.slack = self.slack or SlackBound(self.solver)
            self.solver.run(self.slack, work)
            self.proved = max(self.proved, self.slack.proved())
