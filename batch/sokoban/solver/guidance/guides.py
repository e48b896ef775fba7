"""The guides that the strategies use. A weight far above the next one makes an order of merit."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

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
from batch.sokoban.solver.guidance.novelty import DESTINATION, ORIGIN
from batch.sokoban.solver.packing.plan import PackingPlan
from batch.sokoban.solver.workbench import Workbench

# A scout's position is only a hint, so one that the boxes cannot all reach is far, not dead.
_IF_UNREACHABLE: Final = 100


def chasing(bench: Workbench, targets: vec[i64]) -> Guide:
    course = bench.course
    is_own = list(targets) == list(course.targets)
    table = course.distances() if is_own else course.distances_to(targets, _IF_UNREACHABLE)
    terms = [
        Term(RegionCount(bench), 80, is_axis=True),
        Term(boxes_off(bench, targets), 60, is_axis=True),
        Term(MatchingDistance(bench, table), 4),
        Term(BrokenLoops(bench), 8),
    ]
    return Guide(bench, terms, 20, ORIGIN | DESTINATION, IN_ONE_CELL)


def scouting(bench: Workbench) -> Guide:
    terms = [
        Term(RegionCount(bench), 1000, is_axis=True),
        Term(ImmobileBoxes(bench), 100, is_axis=True),
        Term(BrokenLoops(bench), 30),
        Term(closeness_to(bench, bench.course.sources, bench.course.pulling), 10),
    ]
    return Guide(bench, terms, 10**9, ORIGIN | DESTINATION, WITH_BEST_ANCESTOR)


def unpacking(bench: Workbench) -> Guide:
    terms = [
        Term(boxes_off(bench, vec[i64]()), 10**6, is_axis=True),
        Term(RegionCount(bench), 10**5, is_axis=True),
        Term(SquareCosts(bench, bench.board.marks(bench.board.goals)), 1000, is_axis=True),
        Term(BrokenLoops(bench), 100, is_axis=True),
        Term(MoveLength(bench), -1),
    ]
    return Guide(bench, terms, 10**9, ORIGIN | DESTINATION, WITH_BEST_ANCESTOR)


def following(bench: Workbench, plan: PackingPlan) -> Guide:
    steps_left = StepsLeft(bench, plan)
    terms = [
        Term(steps_left, 10**6, is_axis=True),
        Term(RegionCount(bench), 500, is_axis=True),
        Term(BrokenLoops(bench), 50),
        Term(OutOfPlan(bench, steps_left), 300, is_axis=True),
        Term(Hotspots(bench), 20),
        Term(MoveLength(bench), 1),
    ]
    return Guide(bench, terms, 300, ORIGIN | DESTINATION, IN_OWN_NICHE)
