"""Turns a design into a level: finds the best start in it, with a proof of what that costs."""

from collections.abc import Iterable

from batch.sokoban.generator.candidate import Candidate, Score, walked
from batch.sokoban.generator.core.layout import Layout
from batch.sokoban.generator.core.search import PullSearch
from batch.sokoban.generator.core.starts import Condition, Start, best_start
from batch.sokoban.generator.designs import Design, any_square
from batch.sokoban.generator.rooms import Squares, StableRandom, each_square
from batch.sokoban.generator.spec import LevelSpec, Range

_MOST_WORK = 6_000_000  # of one search, which then holds up to 200 MB
_WORK_A_SQUARE = 150  # what is done around a search, in Python
_WALKS_A_PULL = 30  # a search that counts moves has a position for each square of a walk


class Prover:
    """Counts its work, which stands in for the time."""

    def __init__(self, rng: StableRandom) -> None:
        self.work = 0
        self._rng = rng

    def best_level(self, design: Design, spec: LevelSpec, breadth: int) -> Candidate | None:
        """The best in the spec's ranges, or else the nearest to them; None if no box can move."""
        room = design.room
        goals = sorted(each_square(design.goals), key=room.longest_pull, reverse=True)
        layout = Layout(room.width, _places(each_square(room.floor)), _places(goals))
        self.work += _WORK_A_SQUARE * layout.size
        by_pushes = self._search(layout, spec.pushes, False, breadth)
        by_moves = self._search(layout, spec.moves, True, _WALKS_A_PULL * breadth)
        start, nearness = _choose_start(spec, by_pushes, by_moves, self._rng.randrange(1 << 20))
        if start is None:
            return None

        boxes = sum(1 << layout.places[box - 1] for box in start.boxes)
        player = 1 << layout.places[start.player - 1]
        if not by_moves:  # walking is free, so the player need not start at the first push
            player = any_square(self._rng, room.reach(player, boxes))
            start.player = layout.places.index(player.bit_length() - 1) + 1
        solutions = _solution(by_pushes, start), _solution(by_moves, start)
        moving = boxes & walked(room, player, solutions[1] or solutions[0])
        score = Score(nearness, moving.bit_count(), start.off_goals, start.cost)
        return Candidate(design, boxes, player, *solutions, score)

    def _search(
        self, layout: Layout, counts: Range | None, counts_moves: bool, breadth: int
    ) -> PullSearch | None:
        if counts is None:
            return None
        search = PullSearch(layout, counts_moves, breadth)
        while len(search.layers) <= counts.most and search.work() < _MOST_WORK and search.deepen():
            pass
        self.work += search.work()
        return search


def _choose_start(
    spec: LevelSpec, by_pushes: PullSearch | None, by_moves: PullSearch | None, offset: int
) -> tuple[Start | None, float]:
    """The start, and its `Score.nearness`."""
    search, counts = by_moves or by_pushes, spec.moves or spec.pushes or Range()
    assert search is not None
    condition, share_of_pushes = None, 0.0
    if by_moves and by_pushes and spec.pushes:
        condition = Condition(by_pushes, spec.pushes.least, spec.pushes.most)
        share_of_pushes = min(1, (len(by_pushes.layers) - 1) / spec.pushes.least)
    if start := best_start(search, counts.least, condition, offset):
        return start, 1
    if start := best_start(search, 1, condition, offset):
        return start, 0.5 + 0.5 * int(start.cost) / counts.least
    return best_start(search, 1, None, offset), 0.5 * share_of_pushes


def _solution(search: PullSearch | None, start: Start) -> str:
    if search is None or search.cost_of(start.boxes, start.player) < 0:
        return ""
    return search.solution(start.boxes, start.player)


def _places(squares: Iterable[Squares]) -> list[int]:
    return [square.bit_length() - 1 for square in squares]
