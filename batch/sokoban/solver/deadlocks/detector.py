"""All the deadlock tests of one course, and what they have learned, shared by every search."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.board import BOX, WALL
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.deadlocks.patterns import Patterns
from batch.sokoban.solver.deadlocks.stuck_search import DEAD, UNDECIDED, StuckSearch
from batch.sokoban.solver.deadlocks.walled import WalledBoards
from batch.sokoban.solver.moves.regions import REACHED, Regions
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import INFINITE, copied
from batch.sokoban.solver.tables.int_map import IntMap

_CORRAL_PERCENT: Final = 14
_TANGLE_PERCENT: Final = 5
_MOST_CORRAL_BOXES: Final = 8
_MOST_TANGLE_BOXES: Final = 12
_FIRST_SEARCH_STATES: Final = 20


class Allowance:
    """Keeps a costly test within a share, in percent, of the work of the searches it serves."""

    def __init__(self, percent: i64) -> None:
        self.percent: Final = percent
        self.spent: i64 = 0

    def allows(self, earned: i64) -> bool:
        return 100 * self.spent < self.percent * earned


class Deadlocks:
    def __init__(self, course: Course) -> None:
        self.course: Final = course
        self.meter: Final = course.meter
        self.patterns: Final = Patterns(course)
        self.walled = WalledBoards(course)
        self.stuck: Final = StuckSearch(course, self.patterns)
        self.times_asked = IntMap()
        self.earned: i64 = 0  # the work of the searches that use these tests
        self.corral_allowance: Final = Allowance(_CORRAL_PERCENT)
        self.tangle_allowance: Final = Allowance(_TANGLE_PERCENT)

    def is_known_dead(self, position: Position) -> bool:
        """The quick tests, which need no labelled regions."""
        if self.patterns.match(position):
            return True
        return not self.course.pulling and self.walled.is_dead(position)

    def proves_dead(self, position: Position, regions: Regions, moved: i64) -> bool:
        """The tests that search. `moved` is the box that has just moved."""
        if regions.count > 1 and self.corral_allowance.allows(self.earned):
            before = self.meter.work
            is_dead = self._has_dead_corral(position, regions, moved)
            self.corral_allowance.spent += self.meter.work - before
            if is_dead:
                return True
        if self.tangle_allowance.allows(self.earned):
            before = self.meter.work
            is_dead = self._has_dead_tangle(position, moved)
            self.tangle_allowance.spent += self.meter.work - before
            if is_dead:
                return True
        return False

    def _has_dead_corral(self, position: Position, regions: Regions, moved: i64) -> bool:
        """Try the boxes that shut the player out of the regions beside the moved box."""
        touches_corral = False
        for step in self.course.board.steps:
            touches_corral = touches_corral or regions.labels[moved + step] > REACHED
        if not touches_corral:
            return False
        return self._are_dead(self._boxes_out_of_reach(regions, moved), position.player)

    def _boxes_out_of_reach(self, regions: Regions, moved: i64) -> vec[i64]:
        """The nearest boxes that the moved one is tied to by boxes and shut-off squares."""
        labels = copied(regions.labels)
        labels[moved] = WALL
        found = vec[i64]([moved])
        boxes = vec[i64]([moved])
        visited: i64 = 0
        while visited < len(found) and len(boxes) < _MOST_CORRAL_BOXES:
            for step in self.course.board.steps:
                square = found[visited] + step
                if labels[square] == BOX or labels[square] > REACHED:
                    if labels[square] == BOX:
                        boxes = append(boxes, square)
                    labels[square] = WALL
                    found = append(found, square)
            visited += 1
        self.meter.spend(30 + 4 * visited)
        return boxes

    def _has_dead_tangle(self, position: Position, moved: i64) -> bool:
        """Try all the boxes that cannot move freely, or the nearest of them."""
        boxes = self.stuck.stuck_boxes(position.box_squares(), position.player)
        if not len(boxes):
            return False
        return self._are_dead(self._nearest(boxes, moved), position.player)

    def _nearest(self, boxes: vec[i64], centre: i64) -> vec[i64]:
        width = self.course.board.width
        ranked = sorted(
            [
                (abs(box // width - centre // width) + abs(box % width - centre % width), box)
                for box in boxes
            ]
        )
        return vec[i64]([box for _, box in ranked[:_MOST_TANGLE_BOXES]])

    def _are_dead(self, boxes: vec[i64], player: i64) -> bool:
        """An undecided set is searched again, for longer, as it keeps coming up."""
        key = self.stuck.key_of(boxes, player)
        times = max(self.times_asked.get(key), 0) + 1
        if times > INFINITE:
            return False
        self.times_asked.put(key, times)
        if times & (times - 1) or 1 < times < 8:
            return False
        most_states = _FIRST_SEARCH_STATES * (1 + (times >> 2))
        verdict = self.stuck.judge(boxes, player, most_states)
        if verdict != UNDECIDED:
            self.times_asked.put(key, INFINITE)
        if verdict == DEAD:
            self.stuck.learn(boxes, player, 2 * self.stuck.visited.count + 4)
        return verdict == DEAD

    def cache_bytes(self) -> i64:
        """The tables that only save work."""
        verdicts = self.stuck.known_alive.size_in_bytes() + self.times_asked.size_in_bytes()
        return verdicts + self.walled.size_in_bytes()

    def clear_caches(self) -> None:
        self.stuck.known_alive = IntMap()
        self.times_asked = IntMap()
        self.walled = WalledBoards(self.course)

    def size_in_bytes(self) -> i64:
        return self.cache_bytes() + self.patterns.size_in_bytes() + self.stuck.size_in_bytes()
