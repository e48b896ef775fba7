"""Distances to the goals as they will be when each goal's turn comes in a packing plan.

#########
# $1 2  #      With 1 filled first, the left box can no longer get to 2. A matching on these
#     $ #      distances gives it 1, and keeps the right box for 2.
#   @   #
#########
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, copied, filled
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.move import destination_of

# A box that the plan cuts off is far, not dead: it can be moved in time, or the plan broken.
_IF_CUT_OFF: Final = 100


def staged_distances(forward: SearchDirection, plan: PackingPlan) -> vec[i64]:
    """`forward.distances()`, but with the goals that are filled before each one as walls."""
    table = copied(forward.distances())
    count = len(forward.targets)
    for column in range(count):
        step = plan.final_step[forward.targets[column]]
        if plan.unordered <= step < INFINITE:
            distances = _distances_at(plan, step)
            for vertex in range(len(distances)):
                entry = vertex * count + column
                if 0 < table[entry] < INFINITE:
                    table[entry] = min(distances[vertex], table[entry] + _IF_CUT_OFF)
    return table


def last_usable_stages(plan: PackingPlan) -> vec[i64]:
    """For each square, the last number of steps done at which a box there is still of use."""
    graph = plan.backward.direction.graph
    last = filled(graph.board.size, NONE)
    for step in range(plan.unordered, len(plan.squares)):
        if plan.origins[step] == NONE:
            stage = step if NONE in plan.origins[step + 1 :] else i64(INFINITE)
            distances = _distances_at(plan, step)
            for vertex in range(len(distances)):
                if distances[vertex] != INFINITE:
                    last[graph.square_of[vertex]] = stage
    for square in plan.squares:
        last[square] = INFINITE
    return last


def _distances_at(plan: PackingPlan, step: i64) -> vec[i64]:
    """The pushes from each vertex to a step's square, past the boxes placed for good by then."""
    context = plan.backward
    graph = context.direction.graph
    macros = context.macros
    placed = vec[i64]([goal for goal in context.board.goals if plan.final_step[goal] < step])
    context.position.set_up(placed, context.board.player)
    context.position.put(plan.squares[step])
    macros.begin(1)
    macros.add_moves_from_any_side(plan.squares[step])
    distances = filled(graph.count, INFINITE)
    for index in range(macros.count):
        for side in range(i64(4)):
            if macros.sides[index] >> side & 1:
                vertex = graph.vertices[4 * destination_of(macros.moves[index]) + side]
                distances[vertex] = min(distances[vertex], macros.lengths[index])
    context.budget.spend(4 * (macros.count + len(plan.squares)))
    return distances
