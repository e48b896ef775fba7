"""A packing plan as a partial order: a goal waits only for the goals whose way leads over it.

#########
#12  $  #      2 must wait for 1, and 3 for neither. A plan puts all three in one order, and a
### $ $3#      search that follows it may stall on 1 while 3 could be filled at once.
#  @    #
#########
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, filled, reversed_copy
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.model.move import destination_of, origin_of, play
from batch.sokoban.solver.model.walks import Walks


class GoalOrder:
    """`goals` is in an order that works. The first `unordered`, which the plan's pulls never
    emptied, come before all the others."""

    def __init__(self, plan: PackingPlan) -> None:
        context = plan.backward
        board = context.board
        self.context: Final = context
        self.walks: Final = Walks(board)
        self.waits_for: Final = vec[vec[i64]]([vec[i64]()] * board.size)
        emptied = vec[i64]()
        turn_of = filled(board.size, NONE)  # when each goal was first emptied
        goal_of = filled(board.size, NONE)  # where the box on each square came from
        for goal in board.goals:
            goal_of[goal] = goal
        context.position.set_up(board.goals, plan.last_player)
        for pull in plan.pulls:
            goal = goal_of[origin_of(pull)]
            goal_of[destination_of(pull)] = goal
            if turn_of[goal] == NONE:
                turn_of[goal] = len(emptied)
                emptied = append(emptied, goal)
            for square in self._play(pull):
                if 0 <= turn_of[square] < turn_of[goal] and goal not in self.waits_for[square]:
                    self.waits_for[square] = append(self.waits_for[square], goal)
        never_emptied = vec[i64]([goal for goal in board.goals if turn_of[goal] == NONE])
        self.unordered: Final = len(never_emptied)
        self.goals: Final = extend(never_emptied, reversed_copy(emptied))

    def _play(self, pull: i64) -> vec[i64]:
        """Play a macro move, and return the squares that its box and the player use."""
        context = self.context
        position = context.position
        used = vec[i64]()
        for step in context.macros.single_steps(pull):
            start = destination_of(step)
            if start != position.player:
                self.walks.explore(position, start)
                context.budget.spend(30 + 3 * self.walks.count)
                used = extend(used, self.walks.squares_to(start))
            play(position, step)
            used = append(append(used, position.player), destination_of(step))
        position.move(destination_of(pull), origin_of(pull))
        play(position, pull)  # again as a whole, since the box may vanish
        return used
