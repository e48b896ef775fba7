"""A lower bound on the pushes that counts the detours which boxes force on each other.

    #########
    #       #
    #@$$  ..#      Each box alone needs 4 pushes, but one must first step aside and come back.
    #       #
    #       #
    #########

It finds the least slack (see `DualPotentials`) in a relaxation that takes a box off as soon as it
can reach a target with none. Only boxes in each other's way are left, so there are few positions.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, copied, filled
from batch.sokoban.solver.containers.heap import Heap
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.move import MOVE_BITS, MOVE_MASK, arrival_of, destination_of, play
from batch.sokoban.solver.model.transpositions import TranspositionTable
from batch.sokoban.solver.searches.meeting_table import link
from batch.sokoban.solver.searches.search import OneWaySearch
from batch.sokoban.solver.successors.macro_moves import MacroMoves
from batch.sokoban.solver.successors.search_context import SearchContext

_BOUND_SHIFT: Final = 14  # below the slack, a key has the number of boxes left
_START: Final = 0  # in place of a move: from the first player with this index


class DetourSearch(OneWaySearch):
    """Dijkstra's search over `slacks`, which is by a move's arrival. `exits` marks the targets."""

    def __init__(
        self, context: SearchContext, slacks: vec[i64], exits: vec[i64], boxes: vec[i64]
    ) -> None:
        super().__init__(context)
        self.slacks: Final = slacks
        self.exits: Final = exits
        self.boxes: Final = boxes
        self.table: Final = TranspositionTable(context.board)
        self.queue = Heap()
        self.players: Final = context.direction.first_players()
        self.least: i64 = 0  # no solution has less slack
        self.first_tried: Final = filled(len(slacks), INFINITE)  # `least` at that time, by arrival
        self.has_ended = False
        without_slack = SearchDirection(context.direction.graph, context.direction.pulling)
        for arrival in range(len(slacks)):
            if slacks[arrival]:
                without_slack.is_live[arrival] = 0
        self.free_moves: Final = MacroMoves(without_slack, context.position, context.regions)
        for index in range(len(self.players)):
            self.queue.push(0, -link(index, _START))

    def slacks_left(self) -> vec[i64]:
        """The slacks, less what `least` relies on: as much of each as took a path up to it."""
        left = copied(self.slacks)
        for arrival in range(len(left)):
            if self.first_tried[arrival] < self.least:
                left[arrival] = max(left[arrival] - (self.least - self.first_tried[arrival]), 0)
        return left

    def is_finished(self) -> bool:
        return self.has_ended or not self.queue.count

    def free_memory(self) -> bool:
        """The bound so far stands."""
        had_tables = self.table.count > 0
        self.table.clear()
        self.queue = Heap()
        return had_tables

    def size_in_bytes(self) -> i64:
        return self.table.size_in_bytes() + self.queue.size_in_bytes()

    def step(self) -> None:
        context = self.context
        self.least = self.queue.lowest_key() >> _BOUND_SHIFT
        item = -self.queue.pop()
        move = item & MOVE_MASK
        context.budget.spend(60)
        if move == _START:
            context.position.set_up(self.boxes, self.players[item >> MOVE_BITS])
            self._visit(NONE)
        else:
            self.table.load(item >> MOVE_BITS, context.position)
            play(context.position, move)
            self._visit(destination_of(move))

    def _visit(self, moved: i64) -> None:
        context = self.context
        position = context.position
        while True:
            player = context.regions.reach(position)
            if self.table.find(position, player) != NONE:
                return
            if context.deadlocks.patterns.match(position):
                return
            context.budget.count_state()
            state = self.table.add(position, player)
            if not self._take_off_free_boxes():
                break
        context.regions.label_the_rest(position)
        if position.count_on(context.direction.is_target) == position.count:
            self.has_ended = True
        elif moved == NONE or not position.grid[moved] or not context.proves_dead(moved):
            self._queue_moves(state)

    def _take_off_free_boxes(self) -> bool:
        position = self.context.position
        macros = self.free_moves
        macros.begin()
        free = vec[i64]()
        for box in position.box_squares():
            macros.count = 0
            macros.add_moves_of(box)
            for index in range(macros.count):
                if self.exits[destination_of(macros.moves[index])]:
                    free = append(free, box)
                    break
        for box in free:
            position.lift(box)
        return len(free) > 0

    def _queue_moves(self, state: i64) -> None:
        """Among equal slacks the fewest boxes go first, and then the newest."""
        context = self.context
        for move in context.single_moves(context.corrals.boxes_to_try()):
            arrival = arrival_of(move)
            if self.slacks[arrival] < INFINITE:
                self.first_tried[arrival] = min(self.first_tried[arrival], self.least)
                slack = self.least + self.slacks[arrival]
                self.queue.push(slack << _BOUND_SHIFT | context.position.count, -link(state, move))
                context.budget.spend(15)
        context.budget.spend(60 + 8 * context.position.count)
