"""Vicinity search: the cheapest way through positions that differ from a solution's by a few boxes.

It is a beam search that goes along the solution once, from either end. A position waits at its
anchor (see `Anchors`). Most of the time its strays are in nobody's way, so once it has made the
solution's move it makes the following ones too, in one jump, until a stray matters again.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.containers.heap import Heap
from batch.sokoban.solver.model.board import BOX, FREE
from batch.sokoban.solver.model.move import as_pushes, destination_of, origin_of, pack_move, side_of
from batch.sokoban.solver.model.walks import Walks
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.shortening.anchors import Anchors
from batch.sokoban.solver.shortening.beam import Beam
from batch.sokoban.solver.shortening.nodes import JUMPS, Nodes, pack_link
from batch.sokoban.solver.shortening.objective import Objective
from batch.sokoban.solver.successors.search_context import SearchContext

_STEPS_ASIDE: Final = 4  # how much further than the solution the player may walk within a run


class VicinitySearch(Search):
    def __init__(self, context: SearchContext, objective: Objective, beam: Beam) -> None:
        self.context: Final = context
        self.board: Final = context.board
        self.budget: Final = context.budget
        self.position: Final = context.position
        self.direction: Final = context.direction
        self.objective: Final = objective
        self.beam: Final = beam
        self.timeline: Final = beam.timeline
        self.anchors: Final = Anchors(beam.timeline)
        self.walks: Final = Walks(context.board)
        # There is a queue for each time and kind, a kind being a number of strays.
        self.kinds: Final[i64] = len(beam.widths)
        self.queues: Final = [Heap() for _ in range(self.kinds * (self.timeline.end + 1))]
        self.queued: i64 = 0
        self.room: Final = filled(self.kinds, 0)  # how many more of each kind may be expanded now
        self.nodes: Final = Nodes(context, objective, beam)
        self.time: i64 = 0
        self.best: i64 = NONE
        self.best_cost: i64 = 0
        self.was_abandoned = False
        self._begin(0)
        self._add_roots()

    def is_finished(self) -> bool:
        return self.time > self.timeline.end or self.was_abandoned

    def free_memory(self) -> bool:
        """A pass that is wider than one position can be given up for a narrower one."""
        if self.was_abandoned or self.beam.widths[1] == 1:
            return False
        self.was_abandoned = True
        self.best = NONE
        self.nodes.records = vec[i64]()
        self.queues.clear()
        return True

    def size_in_bytes(self) -> i64:
        if self.was_abandoned:
            return 0
        queues = 24 * self.queued + 64 * len(self.queues)
        return queues + self.nodes.size_in_bytes() + self.timeline.size_in_bytes()

    def run(self, work: i64) -> None:
        until = self.budget.work + work
        while self.budget.work < until and not self.is_finished():
            strays = self._next_kind()
            if strays == NONE:
                self._end_time()
            else:
                self.queued -= 1
                self._visit(self.queues[self.time * self.kinds + strays].pop(), strays)

    def solution(self) -> vec[i64] | None:
        """The pushes of the cheapest way found, which may be no better than the solution."""
        if self.best == NONE:
            return None
        moves = self.nodes.moves_to(self.best)
        return as_pushes(moves) if self.direction.pulling else moves

    def _begin(self, time: i64) -> None:
        self.anchors.look_ahead_from(time)
        for strays in range(self.kinds):
            self.room[strays] = self.beam.widths[strays]
            if not self.timeline.is_within_run(time):
                self.room[strays] *= 2  # between runs, any box may move

    def _end_time(self) -> None:
        for index in range(self.time * self.kinds, (self.time + 1) * self.kinds):
            self.queued -= self.queues[index].count
            self.queues[index] = Heap()
        self.time += 1
        if not self.is_finished():
            self._begin(self.time)

    def _add_roots(self) -> None:
        """A solution may end anywhere, so the first pull needs no walk."""
        board = self.board
        self.position.set_up(self.direction.sources, board.player)
        self.budget.count_state()
        root = self.nodes.add(NONE, 0)
        if not self.direction.pulling:
            self._expand(root, INFINITE)
            return
        for square in board.floor:
            grid = self.position.grid
            if grid[square] == FREE and any(grid[square + step] == BOX for step in board.steps):
                self.position.player = square
                self._expand(root, 0)

    def _next_kind(self) -> i64:
        best: i64 = NONE
        lowest: i64 = 0
        for strays in range(self.kinds):
            queue = self.queues[self.time * self.kinds + strays]
            if queue.count and self.room[strays] and (best == NONE or queue.lowest_key() < lowest):
                best = strays
                lowest = queue.lowest_key()
        return best

    def _visit(self, link: i64, strays: i64) -> None:
        timeline = self.timeline
        now = self.time
        self.budget.spend(30)
        if not self.nodes.follow(link, now):
            return
        if strays and not link & JUMPS and self._freezes(self.nodes.move_of(link)):
            return
        self.room[strays] -= 1
        self.budget.count_state()
        node = self.nodes.add(link, now)
        if now == timeline.end and not strays:
            self._finish(node)
        elif timeline.is_within_run(now):
            self._expand(node, timeline.steps_before(now) + _STEPS_ASIDE)
        else:
            self._expand(node, INFINITE)

    def _freezes(self, move: i64) -> bool:
        """Whether the move that was just made has frozen a box off the goals."""
        if self.direction.pulling:
            return False
        box = destination_of(move)
        is_dead = self.context.macros.freeze.is_deadlock(self.position.grid, box)
        self.position.grid[box] = BOX
        return is_dead

    def _finish(self, node: i64) -> None:
        cost = self.nodes.cost
        if self.direction.pulling:
            self.walks.explore(self.position, self.board.player)
            if not self.walks.reaches(self.board.player):
                return
            cost += self.objective.cost(0, self.walks.lengths[self.board.player])
        if self.best == NONE or cost < self.best_cost:
            self.best = node
            self.best_cost = cost

    def _expand(self, node: i64, most_steps: i64) -> None:
        position = self.position
        direction = self.direction
        walks = self.walks
        walks.explore(position, NONE, most_steps)
        self.anchors.count(position)
        self.budget.spend(60 + 3 * walks.count + 5 * position.count + (self.board.size >> 4))
        for index in range(position.count):
            box = position.boxes[index]
            for side in range(i64(4)):
                step = self.board.steps[side]
                if not walks.reaches(box + step):
                    continue
                steps = walks.lengths[box + step]
                if self.anchors.is_stray(box):
                    self.nodes.note_walk(box + step, steps)
                needed = box + 2 * step if direction.pulling else box - step
                moved = box + direction.box_steps[side]
                if position.grid[needed] == FREE and direction.is_live[4 * moved + side]:
                    self._queue(node, pack_move(box, moved, side), steps)

    def _queue(self, node: i64, move: i64, steps: i64) -> None:
        now = self.time
        beam = self.beam
        strays = self.anchors.strays_after(origin_of(move), destination_of(move))
        time = self.anchors.anchor
        self.budget.spend(8)
        if strays >= self.kinds or (time == now and not self.room[strays]):
            return
        rank = self.nodes.rank + beam.rank_of(move, steps)
        link = pack_link(node, steps, move)
        player = destination_of(move) + self.board.steps[side_of(move)]
        if strays and time == now + 1 and move == self.timeline.moves[now]:
            time = min(self.timeline.next_use(self.position, now), beam.pauses[now])
            rank += beam.ranks[time] - beam.ranks[now + 1]
            link |= JUMPS
            player = self.timeline.players[time]
        self.queues[time * self.kinds + strays].push(rank + beam.rank_of_return(player, time), link)
        self.queued += 1
        self.budget.spend(15)
