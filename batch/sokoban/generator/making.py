"""Makes one level to order: from random designs if that is enough, else by hill climbing.

Every choice comes from the seed and from counted work, never from the clock or from a solver, so
a seed means the same everywhere. Any change here changes what seeds mean.
"""

from dataclasses import replace

from batch.sokoban.generator.candidate import Candidate
from batch.sokoban.generator.designs import Design, add_goals, draw_design, mutate
from batch.sokoban.generator.proving import Prover
from batch.sokoban.generator.rooms import StableRandom
from batch.sokoban.generator.spec import ENDLESS, LevelSpec, Range

WORK_A_SECOND = 25_000_000
# The work of each try to reach the ranges, after the random designs.
_CLIMBS = (1_000_000, 4_000_000, 16_000_000, 64_000_000)
_RANDOM_DESIGNS = 10
_RANDOM_WORK = 1_000_000  # past this, a level in the ranges will do with boxes on goals

# The positions in a layer of a search, times the boxes and the floor squares of each.
_QUICK_BREADTH = 2_500
_THOROUGH_BREADTH = 120_000
_LEAST_BREADTH = 4

# A search with fewer boxes is far quicker, and a room that is hard for them is hard for more.
# So a climb has stages: the share of the boxes in each, and of the work.
_STAGES = ((0.5, 0.25), (0.75, 0.35), (1, 0.4))
_FRESH_STARTS = 6  # of a stage, before it changes the best of them
_SLACK = 0.05  # how far below its best cost a climb may step
_TRIM_CHANCE = 0.15


def make_level(spec: LevelSpec, seed: int, draw: int) -> Candidate | None:
    """The level of one draw from a seed. It is the nearest miss if the effort runs out."""
    rng = StableRandom(f"{seed} {draw}")
    maker = _Maker(rng, _aim(rng, spec))
    best = maker.climb(int(spec.hardest * WORK_A_SECOND)) if spec.hardest else maker.draw()
    for work in _CLIMBS:
        if not fulfils(best, spec):
            best = _better(best, maker.climb(work))
    return best.trimmed() if best and spec.hardest else best


def fulfils(level: Candidate | None, spec: LevelSpec) -> bool:
    """Whether it is in the ranges and, for `hardest`, has no box that never moves."""
    if level is None or level.score.nearness < 1:
        return False
    return not spec.hardest or level.score.moving_boxes == spec.boxes


def _aim(rng: StableRandom, spec: LevelSpec) -> LevelSpec:
    """What to search for. A lone range ends at random, so that its levels spread over it."""
    counts = spec.pushes or spec.moves
    if counts is None:
        return replace(spec, pushes=Range())
    if spec.hardest or (spec.pushes and spec.moves) or counts.most == ENDLESS:
        return spec
    low = min(max(counts.least, spec.boxes), counts.most)
    counts = Range(counts.least, low + rng.randrange(counts.most - low + 1))
    return replace(spec, pushes=spec.pushes and counts, moves=spec.moves and counts)


def _better(level: Candidate | None, other: Candidate | None) -> Candidate | None:
    return other if level is None or (other and other.score > level.score) else level


class _Maker:
    def __init__(self, rng: StableRandom, spec: LevelSpec) -> None:
        self._rng = rng
        self._spec = spec
        self._prover = Prover(rng)

    def draw(self) -> Candidate | None:
        """The first random level in the ranges with all boxes off goals, or else the best."""
        best, spec = None, self._spec
        for number in range(1, _RANDOM_DESIGNS + 1):
            design = draw_design(self._rng, spec)
            best = _better(best, self._prove(design, spec, number * _QUICK_BREADTH))
            is_tidy = best and best.score.boxes_off_goals == spec.boxes
            if fulfils(best, spec) and (is_tidy or self._prover.work > _RANDOM_WORK):
                break
        return best

    def climb(self, work: int) -> Candidate | None:
        best, spec, end = None, self._spec, self._prover.work
        for box_share, work_share in _STAGES:
            end += int(work_share * work)
            boxes = max(1, round(box_share * spec.boxes))
            best = self._climb_stage(best, spec if box_share == 1 else _eased(spec, boxes), end)
        return best

    def _climb_stage(self, base: Candidate | None, spec: LevelSpec, end: int) -> Candidate | None:
        """Add goals to `base`, then keep each change that is no worse, or only slightly."""
        rng, tries = self._rng, 0
        best = current = None
        while not tries or (self._prover.work < end and not self._is_enough(best, spec)):
            tries += 1
            if current and tries > _FRESH_STARTS:
                design = mutate(rng, current.design)
            elif base and base.design.room.floor.bit_count() > spec.boxes + 1:
                design = add_goals(rng, base.design, spec.boxes)
            else:
                design = draw_design(rng, spec)
            level = self._prove(design, spec, _THOROUGH_BREADTH)
            best = _better(best, level)
            if level and best and _is_close(level, best):
                current = level.trimmed() if rng.random() < _TRIM_CHANCE else level
        return best

    def _is_enough(self, level: Candidate | None, spec: LevelSpec) -> bool:
        counts = spec.moves or spec.pushes
        if not (level and counts and fulfils(level, spec)):
            return False
        return level.score.cost == counts.most or (spec is self._spec and not spec.hardest)

    def _prove(self, design: Design, spec: LevelSpec, breadth: int) -> Candidate | None:
        breadth //= design.room.floor.bit_count() * spec.boxes
        return self._prover.best_level(design, spec, max(breadth, _LEAST_BREADTH))


def _eased(spec: LevelSpec, boxes: int) -> LevelSpec:
    """For an early stage: fewer boxes, and ranges with no lower end."""
    pushes, moves = (counts and Range(1, counts.most) for counts in (spec.pushes, spec.moves))
    return replace(spec, boxes=boxes, pushes=pushes, moves=moves)


def _is_close(level: Candidate, best: Candidate) -> bool:
    return level.score >= best.score._replace(cost=round(best.score.cost * (1 - _SLACK)))
