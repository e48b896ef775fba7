"""The heuristics that the strategies use. A weight far above the next one is a strict priority.

The weights were tuned on the levels solved for a fixed amount of work. A small change moves which
levels are solved far more than how many, so search one on a thousand levels, not on a hundred.
"""

from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.heuristics.features.crowding import Crowding
from batch.sokoban.solver.heuristics.features.distance import MatchingDistance
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.heuristics.features.goals import GoalsLeft, early_boxes
from batch.sokoban.solver.heuristics.features.hotspots import Hotspots
from batch.sokoban.solver.heuristics.features.openness import (
    BrokenLoops,
    ImmobileBoxes,
    RegionCount,
)
from batch.sokoban.solver.heuristics.features.packing import OutOfPlan, StepsLeft
from batch.sokoban.solver.heuristics.features.paths import Path, PushesLeft
from batch.sokoban.solver.heuristics.features.placement import (
    BoxesOff,
    MoveLength,
    SquareCosts,
    closeness_to,
)
from batch.sokoban.solver.heuristics.goal_order import GoalOrder
from batch.sokoban.solver.heuristics.heuristic import (
    BY_BEST_ANCESTOR,
    BY_CELL,
    ONE_BUCKET,
    Heuristic,
    Term,
)
from batch.sokoban.solver.heuristics.novelty import BY_DESTINATION, BY_NEIGHBOURS
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.heuristics.staged_distances import staged_distances
from batch.sokoban.solver.successors.search_context import SearchContext

BOX_LEFT: Final = 10**6  # what each box still on the board adds to a rank in `unpacking`
_NOVELTY_FIRST: Final = 10**9
# A subgoal is only a hint, so one that the boxes cannot all reach is far, not dead.
_IF_UNREACHABLE: Final = 100


def opening(context: SearchContext) -> Heuristic:
    """Opens the board up."""
    terms = [
        Term(RegionCount(context), 1000, is_axis=True),
        Term(ImmobileBoxes(context), 100, is_axis=True),
        Term(BrokenLoops(context), 30, is_axis=True),
        Term(_closeness_to_sources(context), 10),
    ]
    return _exploring(context, terms)


def diving(context: SearchContext) -> Heuristic:
    """Moves the boxes far from where they stand, even at the cost of room."""
    terms = [
        Term(RegionCount(context), 100, is_axis=True),
        Term(_boxes_on_sources(context), 20, is_axis=True),
        Term(BrokenLoops(context), 10),
        Term(_closeness_to_sources(context), 10),
    ]
    return _exploring(context, terms)


def approaching(context: SearchContext, subgoal: vec[i64]) -> Heuristic:
    """Brings all the boxes nearer to a subgoal at once."""
    return Heuristic(context, _subgoal_terms(context, subgoal, 20), 60, BY_NEIGHBOURS, ONE_BUCKET)


def placing(context: SearchContext, subgoal: vec[i64]) -> Heuristic:
    """Puts boxes on a subgoal's squares one by one."""
    return Heuristic(context, _subgoal_terms(context, subgoal, 60), 40, BY_NEIGHBOURS, ONE_BUCKET)


def unpacking(context: SearchContext) -> Heuristic:
    terms = [
        Term(BoxesOff(context, vec[i64]()), BOX_LEFT, is_axis=True),
        Term(RegionCount(context), 10**5, is_axis=True),
        Term(_boxes_on_sources(context), 1000, is_axis=True),
        Term(BrokenLoops(context), 100, is_axis=True),
        Term(MoveLength(context), -1),
    ]
    return Heuristic(context, terms, _NOVELTY_FIRST, BY_DESTINATION, BY_BEST_ANCESTOR)


def following(context: SearchContext, plan: PackingPlan) -> Heuristic:
    """Takes the plan's steps in order, and clears the way for the next.

    Crowding and early partial expansion are left to the other packings: they mislead in corridors.
    """
    steps_left = StepsLeft(context, plan)
    terms = [
        Term(steps_left, 10**6, is_axis=True),
        Term(RegionCount(context), 500, is_axis=True),
        Term(BrokenLoops(context), 50),
        Term(OutOfPlan(context, steps_left), 300, is_axis=True),
        Term(Hotspots(context), 20),
        Term(MoveLength(context), 1),
    ]
    return Heuristic(context, terms, 300, BY_DESTINATION, BY_CELL, few_boxes=32)


def following_partial_order(context: SearchContext, plan: PackingPlan) -> Heuristic:
    """Fills whichever goal is ready, with the box that the other goals need least."""
    goals_left = GoalsLeft(context, GoalOrder(plan))
    terms = [
        Term(goals_left, 10**6, is_axis=True),
        Term(RegionCount(context), 500, is_axis=True),
        Term(BrokenLoops(context), 50),
        Term(early_boxes(goals_left), 300),
        Term(Crowding(context), 60),
        Term(MoveLength(context), 1),
        Term(MatchingDistance(context, staged_distances(context.direction, plan)), 10),
    ]
    return Heuristic(context, terms, 300, BY_DESTINATION, BY_CELL)


def supplying(context: SearchContext, plan: PackingPlan) -> Heuristic:
    """Takes the plan's steps in order, but a step that cuts a box off is no gain."""
    steps_left = StepsLeft(context, plan)
    terms = [
        Term(steps_left, 200, is_axis=True),
        Term(RegionCount(context), 80, is_axis=True),
        Term(BrokenLoops(context), 8),
        Term(OutOfPlan(context, steps_left), 30, is_axis=True),
        Term(MatchingDistance(context, staged_distances(context.direction, plan)), 4),
        Term(BoxesOff(context, extend(context.board.boxes[:], context.board.goals)), 30),
        Term(Crowding(context), 4),
    ]
    return Heuristic(context, terms, 60, BY_DESTINATION, BY_CELL)


def interleaving(context: SearchContext, groups: vec[i64], paths: list[Path]) -> Heuristic:
    """Keeps each group of boxes to its own solution, in whatever order the player can manage."""
    terms = [
        Term(PushesLeft(context, groups, paths), 10, is_axis=True),
        Term(RegionCount(context), 80, is_axis=True),
    ]
    return Heuristic(context, terms, 60, BY_DESTINATION, BY_CELL)


def _exploring(context: SearchContext, terms: list[Term]) -> Heuristic:
    """It can nearly always gain a little more, so its rounds end on time."""
    return Heuristic(
        context, terms, _NOVELTY_FIRST, BY_NEIGHBOURS, BY_BEST_ANCESTOR, is_patient=False
    )


def _subgoal_terms(context: SearchContext, subgoal: vec[i64], misplaced_weight: i64) -> list[Term]:
    distances = context.direction.distances_to(subgoal, _IF_UNREACHABLE)
    return [
        Term(BoxesOff(context, subgoal), misplaced_weight, is_axis=True),
        Term(RegionCount(context), 80, is_axis=True),
        Term(MatchingDistance(context, distances), 4),
        Term(BrokenLoops(context), 8),
    ]


def _boxes_on_sources(context: SearchContext) -> Feature:
    return SquareCosts(context, context.board.marks(context.direction.sources))


def _closeness_to_sources(context: SearchContext) -> Feature:
    return closeness_to(context, context.direction.sources, context.direction.pulling)
