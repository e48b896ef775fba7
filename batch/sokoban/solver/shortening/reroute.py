"""Plans one box's journey afresh while the other boxes keep to their pushes.

The box may wait, go early, park elsewhere or not park at all. The best journey has the fewest
pushes, and among those the fewest moves.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.board import BOX, FREE, SQUARE_BITS
from batch.sokoban.solver.moves.move import (
    arrival_of,
    destination_of,
    origin_of,
    pack_move,
    play,
)
from batch.sokoban.solver.moves.walks import Walks, stance_of
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, reversed_copy
from batch.sokoban.solver.tables.heap import Heap
from batch.sokoban.solver.tables.int_map import IntMap
from batch.sokoban.solver.terrain import Terrain

_PUSH: Final = 1 << 24  # a cost is the box's pushes times this, plus the steps walked
_RUN_SHIFT: Final = 40


class Reroute:
    """The script is the other boxes' pushes, in runs of one box each. A node is the number of runs
    done, the box's square and the player's. Nodes are taken run by run, cheapest first."""

    def __init__(self, terrain: Terrain) -> None:
        self.terrain: Final = terrain
        self.board: Final = terrain.board
        self.meter: Final = terrain.meter
        self.position: Final = Position(self.board)
        self.walks: Final = Walks(self.board)
        self.queue: Final = Heap()
        self.script = vec[i64]()
        self.run_starts = vec[i64]()
        self.box_pushes: i64 = 0
        self.box_end: i64 = NONE
        self.box_players = vec[i64]()  # for each node
        self.parents = vec[i64]()
        self.pushes = vec[i64]()  # the box's push that led to each node, or NONE for a run

    def improve(
        self, start: Position, window: vec[i64], box: i64, stance: i64, leeway: i64
    ) -> vec[i64] | None:
        """Better pushes for the window, which the player must end on `stance` unless it is NONE.

        The box moves only within `leeway` runs of either end.
        """
        self._split(window, box)
        self.position.set_up(start.box_squares(), start.player)
        old_cost = self.box_pushes * _PUSH + self._steps_walked(window, stance)
        self.position.set_up(start.box_squares(), start.player)
        self.position.lift(box)
        last = self._search(box, stance, leeway, old_cost)
        return None if last == NONE else self._pushes_to(last)

    def _split(self, window: vec[i64], box: i64) -> None:
        self.script = vec[i64]()
        self.run_starts = vec[i64]()
        moving: i64 = NONE
        for push in window:
            if origin_of(push) == box:
                box = destination_of(push)
            else:
                if origin_of(push) != moving:
                    self.run_starts = append(self.run_starts, len(self.script))
                self.script = append(self.script, push)
            moving = destination_of(push)
        self.run_starts = append(self.run_starts, len(self.script))
        self.box_pushes = len(window) - len(self.script)
        self.box_end = box
        self.meter.spend(100 + 5 * len(window) + 20 * len(self.board.boxes))

    def _search(self, box: i64, stance: i64, leeway: i64, best_cost: i64) -> i64:
        position = self.position
        distances = self.terrain.spread(vec[i64]([self.box_end]), True)
        runs = len(self.run_starts) - 1
        self.box_players = vec[i64]()
        self.parents = vec[i64]()
        self.pushes = vec[i64]()
        self._add(0, 0, box, position.player, NONE, NONE)
        seen = IntMap()
        runs_done: i64 = 0
        best: i64 = NONE
        while self.queue.count:
            run = self.queue.lowest_key() >> _RUN_SHIFT
            cost = self.queue.lowest_key() - (run << _RUN_SHIFT)
            node = self.queue.pop()
            if run > runs_done:
                for push in self._run(runs_done):
                    play(position, push)
                runs_done = run
            self.meter.spend(30)
            if seen.get(self.box_players[node]) == run:
                continue
            seen.put(self.box_players[node], run)
            box = self.box_players[node] >> SQUARE_BITS
            player = self.box_players[node] - (box << SQUARE_BITS)
            position.cells[box] = BOX
            position.player = player
            if run < leeway or runs - run < leeway:
                self._push_box(node, run, cost, box, distances)
            if run < runs:
                self._follow_script(node, run, cost, box)
            elif box == self.box_end:
                walk = self._steps_walked(vec[i64](), stance)
                if walk != INFINITE and cost + walk < best_cost:
                    best_cost = cost + walk
                    best = node
            position.cells[box] = FREE
        return best

    def _push_box(self, node: i64, run: i64, cost: i64, box: i64, distances: vec[i64]) -> None:
        cells = self.position.cells
        pushes_left = self.box_pushes - cost // _PUSH
        for side in range(i64(4)):
            step = self.board.steps[side]
            if cells[box + step] != FREE or cells[box - step] != FREE:
                continue
            push = pack_move(box, box - step, side)
            if distances[self.terrain.spots[arrival_of(push)]] < pushes_left:
                walk = self._walk_to(box + step)
                if walk != INFINITE:
                    self._add(run, cost + _PUSH + walk, box - step, box, node, push)

    def _follow_script(self, node: i64, run: i64, cost: i64, box: i64) -> None:
        pushes = self._run(run)
        for push in pushes:
            if destination_of(push) == box or stance_of(self.board, push) == box:
                return
        walked = self._steps_walked(pushes, NONE)
        if walked != INFINITE:
            self._add(run + 1, cost + walked, box, origin_of(pushes[-1]), node, NONE)

    def _steps_walked(self, pushes: vec[i64], stance: i64) -> i64:
        """INFINITE if a walk is blocked. The position is left as it was."""
        position = self.position
        player = position.player
        walked: i64 = 0
        done: i64 = 0
        while done < len(pushes):
            walked += self._walk_to(stance_of(self.board, pushes[done]))
            if walked >= INFINITE:
                break
            position.cells[origin_of(pushes[done])] = FREE
            position.cells[destination_of(pushes[done])] = BOX
            position.player = origin_of(pushes[done])
            done += 1
        if stance != NONE and walked < INFINITE:
            walked += self._walk_to(stance)
        while done:
            done -= 1
            position.cells[destination_of(pushes[done])] = FREE
            position.cells[origin_of(pushes[done])] = BOX
        position.player = player
        self.meter.spend(10 + 6 * len(pushes))
        return min(walked, INFINITE)

    def _walk_to(self, square: i64) -> i64:
        if square == self.position.player:
            return 0
        self.walks.explore(self.position, square)
        self.meter.spend(30 + 3 * self.walks.count)
        if not self.walks.reaches(square):
            return INFINITE
        return self.walks.lengths[square]

    def _run(self, run: i64) -> vec[i64]:
        return self.script[self.run_starts[run] : self.run_starts[run + 1]]

    def _add(self, run: i64, cost: i64, box: i64, player: i64, parent: i64, push: i64) -> None:
        self.queue.push(run << _RUN_SHIFT | cost, len(self.parents))
        self.box_players = append(self.box_players, box << SQUARE_BITS | player)
        self.parents = append(self.parents, parent)
        self.pushes = append(self.pushes, push)

    def _pushes_to(self, node: i64) -> vec[i64]:
        backwards = vec[i64]()
        run = len(self.run_starts) - 1
        while self.parents[node] != NONE:
            if self.pushes[node] == NONE:
                run -= 1
                backwards = extend(backwards, reversed_copy(self._run(run)))
            else:
                backwards = append(backwards, self.pushes[node])
            node = self.parents[node]
        return reversed_copy(backwards)
