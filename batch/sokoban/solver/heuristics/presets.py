"""The heuristics that the strategies use. Their weights are in the settings, under their names."""

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.heuristics.features.crowding import Crowding
from batch.sokoban.solver.heuristics.features.distance import MatchingDistance
from batch.sokoban.solver.heuristics.features.early_boxes import EarlyBoxes
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.heuristics.features.goals import GoalsLeft
from batch.sokoban.solver.heuristics.features.hotspots import Hotspots
from batch.sokoban.solver.heuristics.features.openness import (
    BrokenLoops,
    ImmobileBoxes,
    RegionCount,
)
from batch.sokoban.solver.heuristics.features.packing import OutOfPlan, StepsLeft
from batch.sokoban.solver.heuristics.features.placement import (
    BoxesOff,
    ChoiceOfBox,
    MoveLength,
    SquareCosts,
    closeness_to,
)
from batch.sokoban.solver.heuristics.goal_order import GoalOrder
from batch.sokoban.solver.heuristics.heuristic import BY_BEST_ANCESTOR, ONE_BUCKET, Heuristic
from batch.sokoban.solver.heuristics.novelty import BY_NEIGHBOURS
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.heuristics.staged_distances import staged_distances
from batch.sokoban.solver.settings import setting
from batch.sokoban.solver.successors.search_context import SearchContext

BOX_LEFT: Final = setting("unpacking.boxes")  # what each box on the board adds to a rank there
# A subgoal is only a hint, so one that the boxes cannot all reach is far, not dead.
_IF_UNREACHABLE: Final = 100


def opening(context: SearchContext) -> Heuristic:
    """Opens the board up. It can nearly always gain a little more, so its rounds end on time."""
    direction = context.direction
    heuristic = Heuristic("opening", "regions", RegionCount(context), BY_BEST_ANCESTOR)
    heuristic.add("immobile", ImmobileBoxes(context), is_axis=True)
    heuristic.add("loops", BrokenLoops(context), is_axis=True)
    heuristic.add("closeness", closeness_to(context, direction.sources, direction.pulling))
    heuristic.aspects = BY_NEIGHBOURS
    heuristic.is_patient = False
    return heuristic.guided()


def approaching(context: SearchContext, subgoal: vec[i64]) -> Heuristic:
    """Brings all the boxes nearer to a subgoal at once."""
    distances = context.direction.distances_to(subgoal, _IF_UNREACHABLE)
    heuristic = Heuristic("approaching", "misplaced", BoxesOff(context, subgoal), ONE_BUCKET)
    _add_openness(heuristic)
    heuristic.add("distance", MatchingDistance(context, distances))
    return heuristic.guided_to(subgoal, distances)


def unpacking(context: SearchContext, delays: vec[i64]) -> Heuristic:
    """Takes the boxes off the goals, and first those on the squares with low `delays`."""
    on_goals = SquareCosts(context, context.board.marks(context.board.goals))
    heuristic = Heuristic("unpacking", "boxes", BoxesOff(context, vec[i64]()), BY_BEST_ANCESTOR)
    heuristic.add("regions", RegionCount(context), is_axis=True)
    heuristic.add("on_goals", on_goals, is_axis=True)
    heuristic.add("loops", BrokenLoops(context), is_axis=True)
    heuristic.add("delay", ChoiceOfBox(context, delays))
    heuristic.add("length", MoveLength(context))
    return heuristic.guided()


def following(context: SearchContext, plan: PackingPlan) -> Heuristic:
    """Takes the plan's steps in order, by short moves, and clears the way for the next."""
    steps_left = StepsLeft(context, plan)
    heuristic = Heuristic("following", "steps", steps_left)
    _add_openness(heuristic)
    heuristic.add("out_of_plan", OutOfPlan(context, steps_left), is_axis=True)
    heuristic.add("hotspots", Hotspots(context))
    heuristic.add("length", MoveLength(context))
    return heuristic


def following_partial_order(context: SearchContext, plan: PackingPlan) -> Heuristic:
    """Fills whichever goal is ready, with the box that the other goals need least."""
    goals_left = GoalsLeft(context, GoalOrder(plan))
    heuristic = Heuristic("partial_order", "goals", goals_left)
    _add_openness(heuristic)
    heuristic.add("early", EarlyBoxes(goals_left), is_axis=True)
    heuristic.add("crowding", Crowding(context))
    heuristic.add("length", MoveLength(context))
    heuristic.add("distance", _staged_distance(context, plan))
    return heuristic.guided()


def supplying(context: SearchContext, plan: PackingPlan) -> Heuristic:
    """Takes the plan's steps in order, but a step that cuts a box off is no gain."""
    steps_left = StepsLeft(context, plan)
    heuristic = Heuristic("supplying", "steps", steps_left)
    _add_openness(heuristic)
    heuristic.add("out_of_plan", OutOfPlan(context, steps_left), is_axis=True)
    heuristic.add("distance", _staged_distance(context, plan))
    ends = extend(context.board.boxes[:], context.board.goals)
    heuristic.add("displaced", BoxesOff(context, ends))
    heuristic.add("crowding", Crowding(context))
    heuristic.add("length", MoveLength(context))
    return heuristic.guided()


def _add_openness(heuristic: Heuristic) -> None:
    heuristic.add("regions", RegionCount(heuristic.context), is_axis=True)
    heuristic.add("loops", BrokenLoops(heuristic.context))


def _staged_distance(context: SearchContext, plan: PackingPlan) -> Feature:
    return MatchingDistance(context, staged_distances(context.direction, plan))
