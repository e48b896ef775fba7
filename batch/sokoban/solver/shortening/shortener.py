"""Shortens one solution: first by rerouting single boxes, which is cheap, and then by passes of
the vicinity search, from each end in turn."""

from random import Random
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE
from batch.sokoban.solver.heuristics.potentials import DualPotentials
from batch.sokoban.solver.searches.solver_context import SolverContext
from batch.sokoban.solver.settings import setting
from batch.sokoban.solver.shortening.beam import FOR_MOVES, FOR_PUSHES, FOR_TIES, Beam
from batch.sokoban.solver.shortening.objective import Objective, first_count
from batch.sokoban.solver.shortening.splice import splice
from batch.sokoban.solver.shortening.sweep import Sweep
from batch.sokoban.solver.shortening.timeline import Timeline
from batch.sokoban.solver.shortening.vicinity import VicinitySearch

_IDLE_PASSES_TO_STOP_ON_TIES: Final = 8
_WORK_TO_REROUTE: Final = 30_000  # for each push


class Shortener:
    """`pushes` is a whole solution at every moment, so a limit may fall at any."""

    def __init__(
        self, solver: SolverContext, objective: Objective, pushes: vec[i64], seed: i64 = 0
    ) -> None:
        self.solver: Final = solver
        self.budget: Final = solver.budget
        self.objective: Final = objective
        self.pushes = pushes
        self.cost = objective.cost_of(solver.board, pushes)
        self.seed: Final = seed
        self.is_rerouted = False
        self.breaks_ties = False
        self.weights = FOR_MOVES if objective.counts_moves else FOR_PUSHES
        self.potentials: Final[dict[bool, DualPotentials]] = {}
        self.search: VicinitySearch | None = None
        # Many narrow passes gain more than a few wide ones, above all in pushes.
        self.narrowest: Final[i64] = 32 if objective.counts_moves else 16
        self.growth_percent: Final[i64] = 20 if objective.counts_moves else 10
        self.width = self.narrowest
        self.most_width: i64 = INFINITE  # that the memory allows
        self.passes: i64 = 0
        self.idle_passes: i64 = 0  # since the count that is being lowered last fell

    def offer(self, pushes: vec[i64]) -> None:
        """Take whatever is better in another solution."""
        before = first_count(self.cost)
        both = [self.pushes, pushes]
        self._adopt(pushes)
        self._adopt(splice(self.solver.forward, self.objective, both))
        if first_count(self.cost) < before:
            self._start_again()

    def run(self, work: i64) -> None:
        """Go on for about this much work. A pass that is not finished waits for the next call."""
        if not self.is_rerouted:
            self._reroute(_WORK_TO_REROUTE * len(self.pushes))
        self._run_passes(self.budget.work + work, INFINITE)

    def run_while_gaining(self, work: i64) -> None:
        """All the shortening that a solution gets, within this much work."""
        until = self.budget.work + work
        self._reroute(work)
        self._run_passes(until, setting("shortening.idle_passes"))
        self.stop()

    def cut_steps(self, work: i64) -> None:
        """Reorder the pushes to save walking."""
        sweep = Sweep(self.solver.graph, self.pushes)
        try:
            sweep.cut_steps(self.budget.work + work)
        finally:
            self._adopt(sweep.pushes)

    def break_ties(self) -> None:
        """Once the first count is the least possible, lower the other while passes gain."""
        self.breaks_ties = True
        self.cut_steps(_WORK_TO_REROUTE * len(self.pushes))
        self.weights = FOR_MOVES if self.objective.counts_moves else FOR_TIES
        self._start_again()
        self._run_passes(1 << 62, _IDLE_PASSES_TO_STOP_ON_TIES)

    def stop(self) -> None:
        """Give up the pass in hand, and its memory."""
        if self.search is not None:
            self.solver.remove(self.search)
            self.search = None

    def _start_again(self) -> None:
        self.stop()
        self.width = min(self.narrowest, self.most_width)
        self.idle_passes = 0

    def _adopt(self, pushes: vec[i64]) -> None:
        """An equal cost will do: the next pass then has another vicinity."""
        cost = self.objective.cost_of(self.solver.board, pushes)
        if first_count(cost) < first_count(self.cost) or (self.breaks_ties and cost < self.cost):
            self.idle_passes = 0
        if cost <= self.cost:
            self.pushes, self.cost = pushes, cost

    def _reroute(self, work: i64) -> None:
        until = self.budget.work + work
        self.is_rerouted = True
        self._adopt(splice(self.solver.forward, self.objective, [self.pushes]))
        sweep = Sweep(self.solver.graph, self.pushes)
        try:
            sweep.cut_pushes(until)
        finally:
            self._adopt(sweep.pushes)

    def _run_passes(self, until: i64, most_idle: i64) -> None:
        while self.budget.work < until and self.idle_passes < most_idle:
            search = self.search or self._start_pass()
            self.solver.run(search, until - self.budget.work)
            if search.is_finished():
                self._end_pass(search)

    def _start_pass(self) -> VicinitySearch:
        pulling = self.passes % 2 == 1
        context = self.solver.context(pulling)
        if pulling not in self.potentials:
            self.potentials[pulling] = DualPotentials(context.direction)
        timeline = Timeline(context.direction, self.pushes)
        random = Random(self.seed << 32 | self.passes)
        weights = self.weights[int(random.random() * len(self.weights))]
        beam = Beam(timeline, self.potentials[pulling], self.width, weights, random)
        self.search = VicinitySearch(context, self.objective, beam)
        return self.search

    def _end_pass(self, search: VicinitySearch) -> None:
        """What one gain opens up is usually near, so the beam narrows; else it widens."""
        self.stop()
        self.passes += 1
        self.idle_passes += 1
        pushes = search.solution()
        if pushes is not None:
            self._adopt(pushes)
        if search.was_abandoned:
            self.most_width = max(self.width // 2, 1)
        percent: i64 = 100 + self.growth_percent if self.idle_passes else 85
        self.width = min(max(self.width * percent // 100, self.narrowest), self.most_width)
