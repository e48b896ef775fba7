"""Progress along a packing plan."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, filled
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.heuristics.staged_distances import last_usable_stages
from batch.sokoban.solver.model.board import BOX, FREE
from batch.sokoban.solver.model.move import destination_of, origin_of
from batch.sokoban.solver.successors.search_context import SearchContext


class StepsLeft(Feature):
    """The plan's steps still to take. A box on a goal out of turn counts for nothing."""

    def __init__(self, context: SearchContext, plan: PackingPlan) -> None:
        super().__init__(context)
        self.plan: Final = plan
        self.done_with: Final = filled(context.board.size, 0)  # steps done if a box came here
        self.done: i64 = 0

    def measure(self) -> i64:
        return len(self.plan.squares) - self._steps_done()

    def measure_moves(self, after: vec[i64]) -> None:
        grid = self.position.grid
        lifted: i64 = NONE
        done: i64 = 0
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            if origin_of(move) != lifted:
                lifted = origin_of(move)
                grid[lifted] = FREE
                done = self._steps_done()
                grid[lifted] = BOX
            after[index] = len(self.plan.squares) - max(done, self.done_with[destination_of(move)])

    def wanted_squares(self) -> vec[i64]:
        self.done = self._steps_done()
        return vec[i64]([at for at in self.plan.squares if self.done_with[at] > self.done])

    def is_placed(self, box: i64) -> bool:
        plan = self.plan
        if self.done < len(plan.origins) and plan.origins[self.done] == box:
            return False
        return plan.first_step[box] < max(self.done, plan.unordered)

    def _steps_done(self) -> i64:
        """The last stage whose squares all hold a box. Also fills `done_with`."""
        plan = self.plan
        grid = self.position.grid
        done_with = self.done_with
        for square in plan.squares:
            done_with[square] = 0
        done: i64 = 0
        empty: i64 = 0
        empty_squares: i64 = 0  # xor-ed together, which names a lone one
        for step in range(len(plan.squares)):
            square = plan.squares[step]
            origin = plan.origins[step]
            if grid[square] != BOX:
                empty += 1
                empty_squares ^= square
            if origin != NONE and grid[origin] != BOX:
                empty -= 1
                empty_squares ^= origin
            if step < plan.unordered:
                done = step + 1 - empty
            elif empty == 0:
                done = step + 1
            if empty == 1:
                done_with[empty_squares] = step + 1
        if done < plan.unordered:
            for step in range(plan.unordered):
                done_with[plan.squares[step]] = max(done_with[plan.squares[step]], done + 1)
        self.budget.spend(4 + 2 * len(plan.squares))
        return done


class OutOfPlan(Feature):
    """The boxes in the next zone that the plan will cut off, or in one that it has cut off."""

    def __init__(self, context: SearchContext, steps_left: StepsLeft) -> None:
        super().__init__(context)
        self.steps_left: Final = steps_left
        self.last_stage: Final = last_usable_stages(steps_left.plan)
        steps = len(steps_left.plan.squares)
        self.horizons: Final = filled(steps + 1, steps)  # by steps left
        for stage in self.last_stage:
            if 0 <= stage < steps:
                for left in range(steps - stage, steps + 1):
                    self.horizons[left] = min(self.horizons[left], stage)

    def measure(self) -> i64:
        return self._count(self.horizons[self.steps_left.now])

    def measure_moves(self, after: vec[i64]) -> None:
        last_stage = self.last_stage
        horizon = self.horizons[self.steps_left.now]
        for index in range(self.macros.count):
            move = self.macros.moves[index]
            count = self.now
            if last_stage[origin_of(move)] <= horizon:
                count -= 1
            if last_stage[destination_of(move)] <= horizon:
                count += 1
            after[index] = count

    def _count(self, horizon: i64) -> i64:
        count: i64 = 0
        for index in range(self.position.count):
            if self.last_stage[self.position.boxes[index]] <= horizon:
                count += 1
        return count
