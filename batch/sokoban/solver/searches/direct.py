"""Solves a level in which every box can go straight to the nearest empty goal.

##########
#@$. $.  #      The other searches need the distance from every square to every goal, which
# $. * $.#      with a thousand boxes takes longer than the whole solution.
##########
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.model.board import FREE
from batch.sokoban.solver.model.move import destination_of, play
from batch.sokoban.solver.successors.search_context import SearchContext

# Listing a box's moves takes about the square of their length.
_MOST_AREA: Final = 200_000


def direct_solution(context: SearchContext) -> vec[i64] | None:
    """A box with several goals as near waits, since the others may need all but one of them."""
    board = context.board
    position = context.position
    position.set_up(board.boxes, board.player)
    context.regions.reach(position)
    empty_goals = vec[i64]([goal for goal in board.goals if position.grid[goal] == FREE])
    distances = context.direction.graph.nearest(empty_goals, True)
    waiting = vec[i64]([box for box in board.boxes if not context.direction.is_target[box]])
    if sum(distances[box] * distances[box] for box in waiting) > _MOST_AREA:
        return None
    pushes = vec[i64]()
    may_choose = False
    while len(waiting):
        left = vec[i64]()
        for box in waiting:
            index = _move_to_goal(context, box, distances[box], may_choose)
            if index == NONE:
                left = append(left, box)
            else:
                pushes = extend(pushes, context.macros.steps_of(index))
                play(position, context.macros.moves[index])
                context.regions.reach(position)
                may_choose = False
        if len(left) == len(waiting):
            if may_choose:
                return None
            may_choose = True
        waiting = left
    return pushes


def _move_to_goal(context: SearchContext, box: i64, length: i64, may_choose: bool) -> i64:
    macros = context.macros
    macros.begin(1)
    macros.add_short_moves_of(box, length)
    chosen: i64 = NONE
    for index in range(macros.count):
        goal = destination_of(macros.moves[index])
        if context.direction.is_target[goal]:
            if chosen == NONE:
                chosen = index
            elif goal != destination_of(macros.moves[chosen]) and not may_choose:
                return NONE
    return chosen
