"""Goes through a solution run by run, a run being consecutive pushes of one box, and reroutes."""

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.model.move import destination_of, origin_of, play, side_of
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.model.push_graph import PushGraph
from batch.sokoban.solver.model.walks import player_square_for
from batch.sokoban.solver.shortening.reroute import Reroute

_NEAR: Final = 2  # how many runs earlier or later a box may move
_FAR: Final = 6


class Sweep:
    """`pushes` is a whole solution at every moment, so a deadline may fall at any."""

    def __init__(self, graph: PushGraph, pushes: vec[i64]) -> None:
        self.graph: Final = graph
        self.board: Final = graph.board
        self.budget: Final = graph.budget
        self.reroute: Final = Reroute(graph)
        self.position: Final = Position(self.board)
        self.pushes = pushes

    def cut_pushes(self, until: i64) -> None:
        """Reroute each box that is pushed further than it gets, in a run and its next. The
        cheapest sweeps go first: they shrink the solution that the others must cover."""
        while self._sweep(0, until, True):
            pass
        length = len(self.pushes) + 1
        while len(self.pushes) < length:
            length = len(self.pushes)
            self._sweep(_NEAR, until, True)
            self._sweep(_NEAR, until, False)

    def cut_steps(self, until: i64) -> None:
        """Let each run happen earlier or later, or in parts, to save walking."""
        self._sweep(_NEAR, until, False)
        while self._sweep(_FAR, until, False):
            pass

    def _sweep(self, margin: i64, until: i64, only_detours: bool) -> bool:
        position = self.position
        position.set_up(self.board.boxes, self.board.player)
        played: i64 = 0
        first: i64 = 0
        has_improved = False
        while first < len(self.pushes) and self.budget.work < until:
            last = self._detour_end(first) if only_detours else self._run_end(first)
            if last != NONE:
                begin = max(self._runs_before(first, margin), played)
                while played < begin:
                    play(position, self.pushes[played])
                    played += 1
                length = len(self.pushes)
                if self._improve(begin, first, self._runs_after(last, margin), margin):
                    has_improved = True
                    if len(self.pushes) < length:
                        continue
            first = self._run_end(first)
        return has_improved

    def _improve(self, begin: i64, first: i64, end: i64, margin: i64) -> bool:
        pushes = self.pushes
        box = origin_of(pushes[first])
        for index in range(first - begin):
            if destination_of(pushes[first - 1 - index]) == box:
                box = origin_of(pushes[first - 1 - index])
        push_from = player_square_for(self.board, pushes[end]) if end < len(pushes) else i64(NONE)
        better = self.reroute.improve(
            self.position, pushes[begin:end], box, push_from, 2 * margin + 1
        )
        if better is None:
            return False
        self.pushes = extend(extend(pushes[:begin], better), pushes[end:])
        return True

    def _detour_end(self, first: i64) -> i64:
        """The end of the box's next run (or of this one) if it could get there sooner, or NONE."""
        pushes = self.pushes
        end = self._run_end(first)
        length = end - first
        later = end
        while later < len(pushes) and origin_of(pushes[later]) != destination_of(pushes[end - 1]):
            later += 1
        self.budget.spend(10 + later - first)
        if later < len(pushes):
            end = self._run_end(later)
            length += end - later
        distances = self.graph.distances_from(vec[i64]([destination_of(pushes[end - 1])]), True)
        vertex = self.graph.vertices[4 * origin_of(pushes[first]) + side_of(pushes[first])]
        return end if distances[vertex] < length else i64(NONE)

    def _continues(self, index: i64) -> bool:
        if not 0 < index < len(self.pushes):
            return False
        return origin_of(self.pushes[index]) == destination_of(self.pushes[index - 1])

    def _run_end(self, index: i64) -> i64:
        return self._runs_after(index, 1)

    def _runs_after(self, index: i64, runs: i64) -> i64:
        while runs and index < len(self.pushes):
            index += 1
            if not self._continues(index):
                runs -= 1
        return index

    def _runs_before(self, index: i64, runs: i64) -> i64:
        while runs and index > 0:
            index -= 1
            if not self._continues(index):
                runs -= 1
        return index
