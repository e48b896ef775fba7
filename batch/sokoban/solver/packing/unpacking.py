"""The relaxed game in which a packing plan is found: pull the boxes off the goals, and let each
vanish as soon as it reaches a start square that no other has used."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.bounds.matching import Matching
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.moves.macro_moves import MacroMoves
from batch.sokoban.solver.moves.move import VANISHES, arrival_of, destination_of, origin_of
from batch.sokoban.solver.moves.regions import REACHED
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, copied, filled
from batch.sokoban.solver.workbench import Workbench


class UnpackingBench(Workbench):
    """A choosy one lets boxes vanish only on open floor, which makes a plan easier to follow."""

    def __init__(self, forward: Course, backward: Course, is_choosy: bool) -> None:
        super().__init__(backward)
        self.graph: Final = Graph(self.board, self.meter)
        self.graph.add_roots(self)
        self.is_choosy: Final = is_choosy
        self.is_goal: Final = self.board.marks(self.board.goals)
        self.pushes: Final = MacroMoves(forward, self.position, self.regions)
        self.matching: Final = Matching(backward, backward.distances())
        self.is_unused = copied(backward.is_target)

    def is_known_dead(self) -> bool:
        return False

    def proves_dead(self, moved: i64) -> bool:
        return False

    def list_moves(self, state: i64, moved: i64) -> None:
        """If any box can vanish, list only the best way for each to do so."""
        spots = self._find_unused_starts(state)
        is_sink = self._sinks()
        macros = self.macros
        macros.begin()
        is_matched = len(spots) == len(self.board.boxes)
        if is_matched and self.matching.update_spots(spots) == INFINITE:
            return
        for box in self.position.box_squares():
            macros.add_moves_of(box)
        kept: i64 = 0
        released: i64 = NONE
        chosen: i64 = NONE
        for index in range(macros.count):
            move = macros.moves[index]
            box = origin_of(move)
            if box == chosen or not is_sink[destination_of(move)]:
                continue
            if is_matched:
                terrain = self.course.terrain
                if released != box:
                    released = box
                    self.matching.release(terrain.spot_of(box, self.position.player), len(spots))
                if self.matching.total_with(terrain.spots[arrival_of(move)]) == INFINITE:
                    continue
            chosen = box
            macros.replace_by_vanishing(kept, index)
            kept += 1
        if kept:
            macros.count = kept

    def _find_unused_starts(self, state: i64) -> vec[i64]:
        """Set `is_unused`, and return the spots of all the boxes, vanished ones included."""
        terrain = self.course.terrain
        self.is_unused = copied(self.course.is_target)
        spots = vec[i64]()
        for box in self.position.box_squares():
            spots = append(spots, terrain.spot_of(box, self.position.player))
        for pull in self.graph.moves_to(state):
            if pull & VANISHES:
                self.is_unused[destination_of(pull)] = 0
                if terrain.spots[arrival_of(pull)] not in spots:
                    spots = append(spots, terrain.spots[arrival_of(pull)])
        self.meter.spend(100 + 20 * len(spots))
        return spots

    def _sinks(self) -> vec[i64]:
        """Where a box may vanish: start squares off the goals, for as long as there are any."""
        starts = vec[i64]([start for start in self.course.targets if self.is_unused[start]])
        off_goal = vec[i64]([start for start in starts if not self.is_goal[start]])
        if len(off_goal):
            starts = off_goal
        return self.board.marks(self._largest_groups(starts) if self.is_choosy else starts)

    def _largest_groups(self, starts: vec[i64]) -> vec[i64]:
        """The starts in the largest group among which a box can go both ways: the open floor
        from which the last boxes can be fetched."""
        group_size = filled(self.board.size, 0)
        largest: i64 = 0
        labels = copied(self.regions.labels)
        for start in starts:
            if group_size[start] or labels[start] != REACHED or start == self.position.player:
                continue
            self.position.put(start)
            self.regions.reach(self.position)
            pulled = self._destinations(self.macros, start)
            pushed = self._destinations(self.pushes, start)
            self.position.lift(start)
            group = vec[i64]([other for other in starts if pulled[other] and pushed[other]])
            for other in group:
                group_size[other] = len(group)
            largest = max(largest, len(group))
        self.regions.reach(self.position)
        self.regions.label_the_rest(self.position)
        return vec[i64]([start for start in starts if group_size[start] == largest])

    def _destinations(self, macros: MacroMoves, box: i64) -> vec[i64]:
        macros.begin()
        macros.add_moves_of(box)
        is_reached = filled(self.board.size, 0)
        is_reached[box] = 1
        for index in range(macros.count):
            is_reached[destination_of(macros.moves[index])] = 1
        return is_reached
