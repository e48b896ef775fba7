"""What is read off a packing plan."""

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.heuristics.features.goals import GoalsLeft
from batch.sokoban.solver.heuristics.goal_order import GoalOrder
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.heuristics.presets import following_partial_order
from batch.sokoban.solver.heuristics.staged_distances import staged_distances
from batch.sokoban.solver.model.move import VANISHES, pack_move
from tests.sokoban.solver.model import Model, set_up, solver_context

RIGHT, LEFT = 1, 3


def planned(rows, pulls):
    """The plan in which each goal's box is pulled sideways by some squares, and vanishes."""
    model, solver = Model(rows), solver_context(rows)
    moves = [pack_move(at, at + by, RIGHT if by > 0 else LEFT) | VANISHES for at, by in pulls]
    set_up(solver.backward, model.goals, model.player)
    return solver.forward, PackingPlan(solver.backward, vec[i64](moves))


def test_a_goal_waits_only_for_those_whose_way_leads_over_it():
    rows = ["##########", "#..  $$  #", "###  $  .#", "#   @    #", "##########"]
    model = Model(rows)
    deep, shallow, apart = sorted(model.goals)
    context, plan = planned(rows, [(apart, -3), (shallow, 4), (deep, 4)])
    order = GoalOrder(plan)
    assert [list(order.waits_for[goal]) for goal in (deep, shallow, apart)] == [[], [deep], []]

    def left_with(*filled):
        set_up(context, [*filled, *sorted(model.boxes)[len(filled) :]], model.player)
        return GoalsLeft(context, order).measure()

    assert [left_with(shallow), left_with(apart), left_with(deep, shallow)] == [3, 2, 1]


def test_staged_distances_show_that_the_wrong_box_filled_a_goal():
    rows = ["#########", "# $. .$ #", "#       #", "#   @   #", "#########"]
    model = Model(rows)
    (first, second), (left, right) = sorted(model.goals), sorted(model.boxes)
    context, plan = planned(rows, [(second, 1), (first, -1)])
    staged = Matching(context.direction, staged_distances(context.direction, plan))
    totals = []
    for boxes in (first, right), (first, left):
        set_up(context, boxes, model.player)
        totals.append(staged.update(context.position))
    assert totals == [1, 103]


def test_a_box_on_a_goal_that_must_wait_is_worse_than_one_on_its_way():
    rows = ["##########", "#..  $$  #", "###  $  .#", "#   @    #", "##########"]
    model = Model(rows)
    deep, shallow, apart = sorted(model.goals)
    context, plan = planned(rows, [(apart, -3), (shallow, 4), (deep, 4)])
    heuristic = following_partial_order(context, plan)

    def rank_with(square):
        set_up(context, [square, *sorted(model.boxes)[1:]], model.player)
        context.list_moves(NONE, NONE)
        return heuristic.rank_moves()

    assert rank_with(deep) < rank_with(shallow + 1) < rank_with(shallow)
