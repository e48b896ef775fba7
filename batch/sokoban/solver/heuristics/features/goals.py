"""Progress along a partial order of the goals."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import filled
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.heuristics.goal_order import GoalOrder
from batch.sokoban.solver.model.board import BOX
from batch.sokoban.solver.model.move import destination_of, origin_of
from batch.sokoban.solver.successors.search_context import SearchContext

_WAITING: Final = 1
_READY: Final = 2
_PACKED: Final = 3


class GoalsLeft(Feature):
    """The goals still to pack. A box counts once the goals that it waits for are packed."""

    def __init__(self, context: SearchContext, order: GoalOrder) -> None:
        super().__init__(context)
        self.order: Final = order
        self.status: Final = filled(context.board.size, 0)
        self.is_waiting: Final = filled(context.board.size, 0)

    def measure(self) -> i64:
        order = self.order
        status = self.status
        is_waiting = self.is_waiting
        packed: i64 = 0
        work = 4 * len(order.goals)
        for index in range(len(order.goals)):
            goal = order.goals[index]
            now: i64 = _PACKED if self.position.grid[goal] == BOX else _READY
            if packed < order.unordered <= index:
                now = _WAITING
            for earlier in order.waits_for[goal]:
                work += 1
                if status[earlier] != _PACKED:
                    now = _WAITING
                    break
            status[goal] = now
            is_waiting[goal] = i64(now == _WAITING)
            packed += i64(now == _PACKED)
        self.budget.spend(work)
        return len(order.goals) - packed

    def measure_moves(self, after: vec[i64]) -> None:
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            if self.status[origin_of(move)] == _PACKED:
                after[index] = self.now + 1
            else:
                after[index] = self.now - i64(self.status[destination_of(move)] == _READY)

    def wanted_squares(self) -> vec[i64]:
        self.measure()
        return vec[i64]([goal for goal in self.order.goals if self.status[goal] == _READY])

    def is_placed(self, box: i64) -> bool:
        return self.status[box] == _PACKED
