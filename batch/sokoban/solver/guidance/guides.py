"""The guides that the strategies use. A weight far above the next one makes an order of merit.

The weights were tuned on the levels solved for a fixed amount of work. A small change moves which
levels are solved far more than how many, so judge one on a thousand levels, not on a hundred.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.features.feature import Feature
from batch.sokoban.solver.features.hotspots import Hotspots
from batch.sokoban.solver.features.openness import BrokenLoops, ImmobileBoxes, RegionCount
from batch.sokoban.solver.features.packing import OutOfPlan, StepsLeft
from batch.sokoban.solver.features.placement import (
    MatchingDistance,
    MoveLength,
    SquareCosts,
    boxes_off,
    closeness_to,
)
from batch.sokoban.solver.guidance.guide import (
    IN_ONE_CELL,
    IN_OWN_NICHE,
    WITH_BEST_ANCESTOR,
    Guide,
    Term,
)
from batch.sokoban.solver.guidance.novelty import BY_JOURNEY, BY_SITUATION
from batch.sokoban.solver.packing.plan import PackingPlan
from batch.sokoban.solver.workbench import Workbench

_NOVELTY_FIRST: Final = 10**9
# A scout's position is only a hint, so one that the boxes cannot all reach is far, not dead.
_IF_UNREACHABLE: Final = 100


def loosening(bench: Workbench) -> Guide:
    """A scout that opens the board up."""
    terms = [
        Term(RegionCount(bench), 1000, is_axis=True),
        Term(ImmobileBoxes(bench), 100, is_axis=True),
        Term(BrokenLoops(bench), 30, is_axis=True),
        Term(_closeness_to_sources(bench), 10),
    ]
    return Guide(bench, terms, _NOVELTY_FIRST, BY_SITUATION, WITH_BEST_ANCESTOR)


def diving(bench: Workbench) -> Guide:
    """A scout that drives the boxes far from where they stand, even at the cost of room."""
    terms = [
        Term(RegionCount(bench), 100, is_axis=True),
        Term(_boxes_on_sources(bench), 20, is_axis=True),
        Term(BrokenLoops(bench), 10),
        Term(_closeness_to_sources(bench), 10),
    ]
    return Guide(bench, terms, _NOVELTY_FIRST, BY_SITUATION, WITH_BEST_ANCESTOR)


def approaching(bench: Workbench, aim: vec[i64]) -> Guide:
    """A chaser that brings all the boxes nearer at once."""
    return Guide(bench, _chasing_terms(bench, aim, 20), 60, BY_SITUATION, IN_ONE_CELL)


def homing(bench: Workbench, aim: vec[i64]) -> Guide:
    """A chaser that puts boxes in place one by one."""
    return Guide(bench, _chasing_terms(bench, aim, 60), 40, BY_SITUATION, IN_ONE_CELL)


def unpacking(bench: Workbench) -> Guide:
    terms = [
        Term(boxes_off(bench, vec[i64]()), 10**6, is_axis=True),
        Term(RegionCount(bench), 10**5, is_axis=True),
        Term(_boxes_on_sources(bench), 1000, is_axis=True),
        Term(BrokenLoops(bench), 100, is_axis=True),
        Term(MoveLength(bench), -1),
    ]
    return Guide(bench, terms, _NOVELTY_FIRST, BY_JOURNEY, WITH_BEST_ANCESTOR)


def following(bench: Workbench, plan: PackingPlan) -> Guide:
    return Guide(bench, _packing_terms(bench, plan), 300, BY_JOURNEY, IN_OWN_NICHE)


def following_advice(bench: Workbench, plan: PackingPlan) -> Guide:
    return Guide(bench, _packing_terms(bench, plan), 300, BY_JOURNEY, IN_OWN_NICHE, 1000)


def _chasing_terms(bench: Workbench, aim: vec[i64], misplaced_weight: i64) -> list[Term]:
    return [
        Term(boxes_off(bench, aim), misplaced_weight, is_axis=True),
        Term(RegionCount(bench), 80, is_axis=True),
        Term(MatchingDistance(bench, bench.course.distances_to(aim, _IF_UNREACHABLE)), 4),
        Term(BrokenLoops(bench), 8),
    ]


def _packing_terms(bench: Workbench, plan: PackingPlan) -> list[Term]:
    steps_left = StepsLeft(bench, plan)
    return [
        Term(steps_left, 10**6, is_axis=True, advises=True),
        Term(RegionCount(bench), 500, is_axis=True, advises=True),
        Term(BrokenLoops(bench), 50, advises=True),
        Term(OutOfPlan(bench, steps_left), 300, is_axis=True, advises=True),
        Term(Hotspots(bench), 20, advises=True),
        Term(MoveLength(bench), 1),
    ]


def _boxes_on_sources(bench: Workbench) -> Feature:
    return SquareCosts(bench, bench.board.marks(bench.course.sources))


def _closeness_to_sources(bench: Workbench) -> Feature:
    return closeness_to(bench, bench.course.sources, bench.course.pulling)
