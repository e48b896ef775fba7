"""Divides a level into groups of squares between which no box can cross."""

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.model.direction import SearchDirection


def square_groups(forward: SearchDirection) -> vec[i64]:
    """Numbers the squares that a box can pass on its way to a goal, in each group that has a box
    off the goals. All others are NONE."""
    board = forward.board
    from_a_box = forward.graph.nearest(board.boxes, False)
    is_used = filled(board.size, 0)
    for square in board.floor:
        is_used[square] = i64(max(from_a_box[square], forward.nearest_target[square]) < INFINITE)
    groups = filled(board.size, NONE)
    count: i64 = 0
    for box in board.boxes:
        if groups[box] == NONE and not forward.is_target[box]:
            _label(forward, is_used, groups, box, count)
            count += 1
    return groups


def _label(
    forward: SearchDirection, is_used: vec[i64], groups: vec[i64], seed: i64, group: i64
) -> None:
    groups[seed] = group
    found = vec[i64]([seed])
    visited: i64 = 0
    while visited < len(found):
        square = found[visited]
        visited += 1
        for side in range(i64(4)):
            other = square + forward.box_steps[side]
            if not is_used[other] or groups[other] != NONE:
                continue
            if _can_push(forward, square, side) or _can_push(forward, other, side ^ 2):
                groups[other] = group
                found = append(found, other)
    forward.budget.spend(10 * visited)


def _can_push(forward: SearchDirection, box: i64, side: i64) -> bool:
    has_room = forward.graph.vertices[4 * box + side] != NONE
    return has_room and forward.is_live[4 * (box + forward.box_steps[side]) + side] != 0
