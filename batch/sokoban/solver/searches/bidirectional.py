"""What the exact searches share: two halves that take turns until no meeting can be shorter."""

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE
from batch.sokoban.solver.containers.heap import Heap
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.model.move import as_pushes
from batch.sokoban.solver.model.transpositions import TranspositionTable
from batch.sokoban.solver.searches.meeting_table import ROOT, moves_along
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.successors.search_context import SearchContext

# A small level is solved before the deadlock searches would pay for themselves.
_WORK_BEFORE_DEADLOCK_SEARCHES: Final = 500_000


class Half:
    """One direction's states, with how and at what depth each is reached, and its queue."""

    def __init__(self, context: SearchContext) -> None:
        self.context: Final = context
        self.matching: Final = Matching(context.direction)
        self.table: Final = TranspositionTable(context.board)
        self.links = vec[i64]()
        self.depths = vec[i64]()
        self.queue: Final = Heap()

    def size_in_bytes(self) -> i64:
        return self.table.size_in_bytes() + 16 * len(self.links) + self.queue.size_in_bytes()


class BidirectionalSearch(Search):
    def __init__(self, forward: SearchContext, backward: SearchContext) -> None:
        self.budget: Final = forward.budget
        self.forward: Final = Half(forward)
        self.backward: Final = Half(backward)
        self.shortest: i64 = INFINITE  # the length of the best solution known, from any search
        # No solution is shorter. A limit may fall in mid-step, when the queues prove nothing.
        self.proved: i64 = 0
        self.least_left: i64 = INFINITE  # how near to its far end either half has come
        self.has_solution = False  # whether that solution is this search's own
        self.forward_end: i64 = ROOT
        self.backward_end: i64 = ROOT

    def lower_bound(self) -> i64:
        """What the queues prove between two steps."""
        raise NotImplementedError

    def step(self, half: Half) -> None:
        raise NotImplementedError

    def is_finished(self) -> bool:
        self.proved = max(self.proved, self.lower_bound())
        return self.proved == self.shortest

    def run(self, work: i64) -> None:
        """The half with the shorter queue moves, so the end that branches less goes further."""
        budget = self.budget
        until = budget.work + work
        while budget.work < until and not self.is_finished():
            is_forward = self.forward.queue.count <= self.backward.queue.count
            half = self.forward if is_forward else self.backward
            before = budget.work
            self.step(half)
            if before > _WORK_BEFORE_DEADLOCK_SEARCHES:
                half.context.deadlocks.search_work += budget.work - before

    def set_upper_bound(self, length: i64) -> None:
        """From now on, look only for solutions shorter than one found elsewhere."""
        if length < self.shortest:
            self.shortest = length
            self.has_solution = False

    def set_lower_bound(self, bound: i64) -> None:
        """Take a lower bound that was proved elsewhere."""
        self.proved = max(self.proved, bound)

    def other(self, half: Half) -> Half:
        return self.backward if half is self.forward else self.forward

    def meet(self, half: Half, reached_by: i64, onward: i64, length: i64) -> None:
        """Record that a half's link leads to the state that the other reached by `onward`."""
        if length < self.shortest:
            self.shortest = length
            self.forward_end = reached_by if half is self.forward else onward
            self.backward_end = onward if half is self.forward else reached_by
            self.has_solution = True

    def solution(self) -> vec[i64]:
        pushes = moves_along(self.forward.links, self.forward_end)
        return extend(pushes, as_pushes(moves_along(self.backward.links, self.backward_end)))

    def size_in_bytes(self) -> i64:
        return self.forward.size_in_bytes() + self.backward.size_in_bytes()
