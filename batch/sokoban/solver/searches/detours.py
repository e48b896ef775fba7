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

from batch.sokoban.solver.containers.arrays import INFINITE, NONE
from batch.sokoban.solver.containers.heap import Heap
from batch.sokoban.solver.heuristics.potentials import DualPotentials
from batch.sokoban.solver.model.move import MOVE_BITS, MOVE_MASK, destination_of, play
from batch.sokoban.solver.model.transpositions import TranspositionTable
from batch.sokoban.solver.searches.meeting_table import link
from batch.sokoban.solver.searches.search import OneWaySearch
from batch.sokoban.solver.successors.search_context import SearchContext

_BOUND_SHIFT: Final = 12  # below the bound, a key has the number of boxes left
# In place of a move:
_START: Final = 0  # from the first player with this index
_ALL_PLACED: Final = 1


class DetourSearch(OneWaySearch):
    def __init__(self, context: SearchContext) -> None:
        super().__init__(context)
        direction = context.direction
        self.table: Final = TranspositionTable(context.board)
        self.queue = Heap()
        self.players: Final = direction.first_players()
        context.position.set_up(direction.sources, self.players[0])
        self.potentials: Final = DualPotentials(direction, context.position)
        self.bound: i64 = 0
        self.has_ended = False
        for index in range(len(self.players)):
            context.position.set_up(direction.sources, self.players[index])
            bound = self.potentials.pushes_without_slack(context.position)
            self._enqueue(bound, link(index, _START))

    def proved(self) -> i64:
        """Every push changes a box's colour on a chessboard, so all solutions have one parity."""
        board = self.context.board
        colours = self.bound
        for index in range(len(board.boxes)):
            for square in (board.boxes[index], board.goals[index]):
                colours += square // board.width + square % board.width
        return self.bound + (colours & 1)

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
        self.bound = self.queue.lowest_key() >> _BOUND_SHIFT
        item = -self.queue.pop()
        move = item & MOVE_MASK
        context.budget.spend(60)
        if move == _ALL_PLACED:
            self.has_ended = True
        elif move == _START:
            context.position.set_up(context.direction.sources, self.players[item >> MOVE_BITS])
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
        if moved == NONE or not position.grid[moved] or not context.proves_dead(moved):
            self._queue_moves(state)

    def _take_off_free_boxes(self) -> bool:
        position = self.context.position
        macros = self.context.macros
        prices = self.potentials.prices
        macros.begin()
        free = vec[i64]()
        for box in position.box_squares():
            macros.count = 0
            macros.add_moves_of(box)
            potential = self.potentials.of(box, position.player)
            for index in range(macros.count):
                if macros.lengths[index] + prices[destination_of(macros.moves[index])] == potential:
                    free = append(free, box)
                    break
        for box in free:
            position.lift(box)
        return len(free) > 0

    def _queue_moves(self, state: i64) -> None:
        context = self.context
        direction = context.direction
        position = context.position
        if position.count_on(direction.is_target) == position.count:
            self._enqueue(self.bound + self.potentials.slack_of_staying(position), _ALL_PLACED)
        for move in context.single_moves(context.corrals.boxes_to_try()):
            slack = self.potentials.slack_of(move, position.player)
            self._enqueue(self.bound + slack, link(state, move))
        context.budget.spend(60 + 8 * position.count)

    def _enqueue(self, bound: i64, item: i64) -> None:
        """Among equal bounds the fewest boxes go first, and then the newest."""
        if bound < INFINITE >> 1:
            self.queue.push(bound << _BOUND_SHIFT | self.context.position.count, -item)
            self.context.budget.spend(15)
