"""Plans one box's path afresh while the other boxes keep to their pushes.

The box may wait, go early, park elsewhere or not park at all. The best path has the fewest
pushes, and among those the fewest moves.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, reversed_copy
from batch.sokoban.solver.containers.heap import Heap
from batch.sokoban.solver.containers.int_map import IntMap
from batch.sokoban.solver.model.board import BOX, FREE, SQUARE_BITS
from batch.sokoban.solver.model.move import arrival_of, destination_of, origin_of, pack_move, play
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.model.push_graph import PushGraph
from batch.sokoban.solver.model.walks import Walks, player_square_for

_PUSH: Final = 1 << 24  # a cost is the box's pushes times this, plus the steps walked
_RUN_SHIFT: Final = 40


class Reroute:
    """`others` holds the other boxes' pushes, in runs of one box each. A node is the number of runs
    done, the box's square and the player's. Nodes are taken run by run, cheapest first."""

    def __init__(self, graph: PushGraph) -> None:
        self.graph: Final = graph
        self.board: Final = graph.board
        self.budget: Final = graph.budget
        self.position: Final = Position(self.board)
        self.walks: Final = Walks(self.board)
        self.queue: Final = Heap()
        self.others = vec[i64]()
        self.run_starts = vec[i64]()
        self.box_pushes: i64 = 0
        self.box_end: i64 = NONE
        self.box_players = vec[i64]()  # for each node
        self.parents = vec[i64]()
        self.pushes = vec[i64]()  # the box's push that led to each node, or NONE for a run

    def improve(
        self, start: Position, window: vec[i64], box: i64, push_from: i64, margin: i64
    ) -> vec[i64] | None:
        """Better pushes for the window, which the player must end on `push_from` unless it is NONE.

        The box moves only within `margin` runs of either end.
        """
        self._split(window, box)
        self.position.set_up(start.box_squares(), start.player)
        old_cost = self.box_pushes * _PUSH + self._steps_walked(window, push_from)
        self.position.set_up(start.box_squares(), start.player)
        self.position.lift(box)
        last = self._search(box, push_from, margin, old_cost)
        return None if last == NONE else self._pushes_to(last)

    def _split(self, window: vec[i64], box: i64) -> None:
        self.others = vec[i64]()
        self.run_starts = vec[i64]()
        moving: i64 = NONE
        for push in window:
            if origin_of(push) == box:
                box = destination_of(push)
            else:
                if origin_of(push) != moving:
                    self.run_starts = append(self.run_starts, len(self.others))
                self.others = append(self.others, push)
            moving = destination_of(push)
        self.run_starts = append(self.run_starts, len(self.others))
        self.box_pushes = len(window) - len(self.others)
        self.box_end = box
        self.budget.spend(100 + 5 * len(window) + 20 * len(self.board.boxes))

    def _search(self, box: i64, push_from: i64, margin: i64, best_cost: i64) -> i64:
        position = self.position
        distances = self.graph.distances_from(vec[i64]([self.box_end]), True)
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
            self.budget.spend(30)
            if seen.get(self.box_players[node]) == run:
                continue
            seen.put(self.box_players[node], run)
            box = self.box_players[node] >> SQUARE_BITS
            player = self.box_players[node] - (box << SQUARE_BITS)
            position.grid[box] = BOX
            position.player = player
            if run < margin or runs - run < margin:
                self._push_box(node, run, cost, box, distances)
            if run < runs:
                self._play_run(node, run, cost, box)
            elif box == self.box_end:
                walk = self._steps_walked(vec[i64](), push_from)
                if walk != INFINITE and cost + walk < best_cost:
                    best_cost = cost + walk
                    best = node
            position.grid[box] = FREE
        return best

    def _push_box(self, node: i64, run: i64, cost: i64, box: i64, distances: vec[i64]) -> None:
        grid = self.position.grid
        pushes_left = self.box_pushes - cost // _PUSH
        for side in range(i64(4)):
            step = self.board.steps[side]
            if grid[box + step] != FREE or grid[box - step] != FREE:
                continue
            push = pack_move(box, box - step, side)
            if distances[self.graph.vertices[arrival_of(push)]] < pushes_left:
                walk = self._walk_to(box + step)
                if walk != INFINITE:
                    self._add(run, cost + _PUSH + walk, box - step, box, node, push)

    def _play_run(self, node: i64, run: i64, cost: i64, box: i64) -> None:
        pushes = self._run(run)
        for push in pushes:
            if destination_of(push) == box or player_square_for(self.board, push) == box:
                return
        walked = self._steps_walked(pushes, NONE)
        if walked != INFINITE:
            self._add(run + 1, cost + walked, box, origin_of(pushes[-1]), node, NONE)

    def _steps_walked(self, pushes: vec[i64], push_from: i64) -> i64:
        """INFINITE if a walk is blocked. The position is left as it was."""
        position = self.position
        player = position.player
        walked: i64 = 0
        done: i64 = 0
        while done < len(pushes):
            walked += self._walk_to(player_square_for(self.board, pushes[done]))
            if walked >= INFINITE:
                break
            position.grid[origin_of(pushes[done])] = FREE
            position.grid[destination_of(pushes[done])] = BOX
            position.player = origin_of(pushes[done])
            done += 1
        if push_from != NONE and walked < INFINITE:
            walked += self._walk_to(push_from)
        while done:
            done -= 1
            position.grid[destination_of(pushes[done])] = FREE
            position.grid[origin_of(pushes[done])] = BOX
        position.player = player
        self.budget.spend(10 + 6 * len(pushes))
        return min(walked, INFINITE)

    def _walk_to(self, square: i64) -> i64:
        if square == self.position.player:
            return 0
        self.walks.explore(self.position, square)
        self.budget.spend(30 + 3 * self.walks.count)
        if not self.walks.reaches(square):
            return INFINITE
        return self.walks.lengths[square]

    def _run(self, run: i64) -> vec[i64]:
        return self.others[self.run_starts[run] : self.run_starts[run + 1]]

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
