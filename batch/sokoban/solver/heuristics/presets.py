"""The heuristics that the strategies use. A weight far above the next one is a strict priority.

The weights were tuned on the levels solved for a fixed amount of work. A small change moves which
levels are solved far more than how many, so search one on a thousand levels, not on a hundred.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.heuristics.features.hotspots import Hotspots
from batch.sokoban.solver.heuristics.features.openness import (
    BrokenLoops,
    ImmobileBoxes,
    RegionCount,
)
from batch.sokoban.solver.heuristics.features.packing import OutOfPlan, StepsLeft
from batch.sokoban.solver.heuristics.features.placement import (
    MatchingDistance,
    MoveLength,
    SquareCosts,
    boxes_off,
    closeness_to,
)
from batch.sokoban.solver.heuristics.heuristic import (
    BY_BEST_ANCESTOR,
    BY_CELL,
    ONE_BUCKET,
    Heuristic,
    Term,
)
from batch.sokoban.solver.heuristics.novelty import BY_DESTINATION, BY_NEIGHBOURS
from batch.sokoban.solver.heuristics.packing_plan import PackingPlan
from batch.sokoban.solver.successors.search_context import SearchContext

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
    return Heuristic(context, terms, _NOVELTY_FIRST, BY_NEIGHBOURS, BY_BEST_ANCESTOR)


def diving(context: SearchContext) -> Heuristic:
    """Moves the boxes far from where they stand, even at the cost of room."""
    terms = [
        Term(RegionCount(context), 100, is_axis=True),
        Term(_boxes_on_sources(context), 20, is_axis=True),
        Term(BrokenLoops(context), 10),
        Term(_closeness_to_sources(context), 10),
    ]
    return Heuristic(context, terms, _NOVELTY_FIRST, BY_NEIGHBOURS, BY_BEST_ANCESTOR)


def approaching(context: SearchContext, subgoal: vec[i64]) -> Heuristic:
    """Brings all the boxes nearer to a subgoal at once."""
    return Heuristic(context, _subgoal_terms(context, subgoal, 20), 60, BY_NEIGHBOURS, ONE_BUCKET)


def placing(context: SearchContext, subgoal: vec[i64]) -> Heuristic:
    """Puts boxes on a subgoal's squares one by one."""
    return Heuristic(context, _subgoal_terms(context, subgoal, 60), 40, BY_NEIGHBOURS, ONE_BUCKET)


def unpacking(context: SearchContext) -> Heuristic:
    terms = [
        Term(boxes_off(context, vec[i64]()), 10**6, is_axis=True),
        Term(RegionCount(context), 10**5, is_axis=True),
        Term(_boxes_on_sources(context), 1000, is_axis=True),
        Term(BrokenLoops(context), 100, is_axis=True),
        Term(MoveLength(context), -1),
    ]
    return Heuristic(context, terms, _NOVELTY_FIRST, BY_DESTINATION, BY_BEST_ANCESTOR)


def following(context: SearchContext, plan: PackingPlan) -> Heuristic:
    return Heuristic(context, _packing_terms(context, plan), 300, BY_DESTINATION, BY_CELL)


def following_advice(context: SearchContext, plan: PackingPlan) -> Heuristic:
    return Heuristic(context, _packing_terms(context, plan), 300, BY_DESTINATION, BY_CELL, 1000)


def _subgoal_terms(context: SearchContext, subgoal: vec[i64], misplaced_weight: i64) -> list[Term]:
    distances = context.direction.distances_to(subgoal, _IF_UNREACHABLE)
    return [
        Term(boxes_off(context, subgoal), misplaced_weight, is_axis=True),
        Term(RegionCount(context), 80, is_axis=True),
        Term(MatchingDistance(context, distances), 4),
        Term(BrokenLoops(context), 8),
    ]


def _packing_terms(context: SearchContext, plan: PackingPlan) -> list[Term]:
    steps_left = StepsLeft(context, plan)
    return [
        Term(steps_left, 10**6, is_axis=True, advises=True),
        Term(RegionCount(context), 500, is_axis=True, advises=True),
        Term(BrokenLoops(context), 50, advises=True),
        Term(OutOfPlan(context, steps_left), 300, is_axis=True, advises=True),
        Term(Hotspots(context), 20, advises=True),
        Term(MoveLength(context), 1),
    ]


def _boxes_on_sources(context: SearchContext) -> Feature:
    return SquareCosts(context, context.board.marks(context.direction.sources))


def _closeness_to_sources(context: SearchContext) -> Feature:
    return closeness_to(context, context.direction.sources, context.direction.pulling)
