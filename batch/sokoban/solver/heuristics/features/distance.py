"""How far the boxes are from the targets, when each must have its own."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.model.move import arrival_of, destination_of, origin_of
from batch.sokoban.solver.successors.search_context import SearchContext

_FAR: Final = 1000
_ROUNDS: Final = 1  # of reassignment for each move: more cost more than they gain
_MANY_TARGETS: Final = 24
_ALTERNATIVES: Final = 3


class MatchingDistance(Feature):
    """The pushes or pulls that would bring the boxes to the targets if none were in the way."""

    def __init__(self, context: SearchContext, table: vec[i64]) -> None:
        super().__init__(context)
        self.matching: Final = Matching(context.direction, table)
        self.shortlist: Final = filled(_ALTERNATIVES + 1, 0)
        self.target_on: Final = filled(context.board.size, 0)
        count = self.matching.count
        for entry in range(len(table)):
            if table[entry] == 0:
                self.target_on[context.direction.graph.square_of[entry // count]] = entry % count

    def measure(self) -> i64:
        return self.matching.update(self.position)

    def measure_moves(self, after: vec[i64]) -> None:
        if self.matching.count >= _MANY_TARGETS:
            self._estimate_moves(after)
            return
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            total = self.matching.total_after(move, self.position.player, _ROUNDS)
            after[index] = min(total, self.now + _FAR)

    def size_in_bytes(self) -> i64:
        return 8 * (len(self.after) + len(self.matching.table)) + self.matching.size_in_bytes()

    def _estimate_moves(self, after: vec[i64]) -> None:
        """A moved box may take only a target of its shortlist, or the one that it lands on."""
        matching = self.matching
        table = matching.table
        totals = matching.totals
        lifted: i64 = NONE
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            if origin_of(move) != lifted:
                lifted = origin_of(move)
                self._release(matching.graph.vertex_of(lifted, self.position.player))
            row = matching.graph.vertices[arrival_of(move)] * matching.count
            target = self.target_on[destination_of(move)]
            lowest = min(self.now + _FAR, table[row + target] + totals[target])
            for target in self.shortlist:
                lowest = min(lowest, table[row + target] + totals[target])
            after[index] = lowest
        self.budget.spend(4 * self.macros.count)

    def _release(self, vertex: i64) -> None:
        """Shortlist the box's own target, and the best other one in each part of the list."""
        matching = self.matching
        count = matching.count
        matching.release(vertex, _ROUNDS)
        own = matching.target_of[vertex]
        self.shortlist[_ALTERNATIVES] = own
        for part in range(i64(_ALTERNATIVES)):
            best: i64 = INFINITE
            self.shortlist[part] = own
            for target in range(part * count // _ALTERNATIVES, (part + 1) * count // _ALTERNATIVES):
                total = matching.table[vertex * count + target] + matching.totals[target]
                if total < best and target != own:
                    best = total
                    self.shortlist[part] = target
        self.budget.spend(count >> 1)
