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
from batch.sokoban.solver.model.board import WALL
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.push_graph import PushGraph

# A box that the plan cuts off is far, not dead: it can be moved in time, or the plan broken.
_IF_CUT_OFF: Final = 100


def staged_distances(forward: SearchDirection, plan: PackingPlan) -> vec[i64]:
    """`forward.distances()`, but with the goals that are filled before each one as walls."""
    board = forward.board
    table = copied(forward.distances())
    grid = copied(board.grid)
    columns = {board.goals[column]: column for column in range(len(board.goals))}
    for step in range(len(plan.squares)):
        goal = plan.squares[step]
        if not plan.is_final(step):
            continue
        if step >= plan.unordered:
            column: i64 = columns[goal]
            distances = _distances_on(grid, goal, forward.graph)
            for vertex in range(len(distances)):
                entry = vertex * len(board.goals) + column
                if 0 < table[entry] < INFINITE:
                    table[entry] = min(distances[vertex], table[entry] + _IF_CUT_OFF)
        grid[goal] = WALL
    return table


def _distances_on(grid: vec[i64], goal: i64, graph: PushGraph) -> vec[i64]:
    """The pushes to a goal on a grid with more walls, from each vertex of the level's own graph."""
    walled = PushGraph(graph.board, grid, graph.budget)
    distances = walled.distances_from(vec[i64]([goal]), True)
    lowest = filled(graph.count, INFINITE)
    for square in graph.board.floor:
        for arrival in range(4 * square, 4 * square + 4):
            if walled.vertices[arrival] != NONE:
                vertex = graph.vertices[arrival]
                lowest[vertex] = min(lowest[vertex], distances[walled.vertices[arrival]])
    graph.budget.spend(8 * len(graph.board.floor))
    return lowest
