"""A lower bound on the pushes that counts the detours which boxes force on each other.

    #########
    #       #
    #@$$  ..#      Each box alone needs 4 pushes, but one must first step aside and come back.
    #       #
    #       #
    #########

It finds the least waste (see `Heights`) in an easier game, where a box is taken off as soon as it
can reach a target with none. Only boxes in each other's way are left, so there are few positions.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.bounds.heights import Heights
from batch.sokoban.solver.moves.move import MOVE_BITS, MOVE_MASK, destination_of, pack_move, play
from batch.sokoban.solver.searches.graph import link
from batch.sokoban.solver.searches.search import OneWaySearch
from batch.sokoban.solver.tables.arrays import INFINITE, NONE
from batch.sokoban.solver.tables.heap import Heap
from batch.sokoban.solver.tables.store import Store
from batch.sokoban.solver.workbench import Workbench

_BOUND_SHIFT: Final = 12  # below the bound, a key has the number of boxes left
# In place of a move:
_START: Final = 0  # from the first player with this index
_ALL_PLACED: Final = 1


class DetourSearch(OneWaySearch):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        course = bench.course
        self.store: Final = Store(bench.board)
        self.queue = Heap()
        self.players: Final = course.first_players()
        bench.position.set_up(course.sources, self.players[0])
        self.heights: Final = Heights(course, bench.position)
        self.bound: i64 = 0
        self.has_ended = False
        for index in range(len(self.players)):
            bench.position.set_up(course.sources, self.players[index])
            self._enqueue(self.heights.pushes_without_waste(bench.position), link(index, _START))

    def proved(self) -> i64:
        """Every push changes a box's colour on a chessboard, so all solutions have one parity."""
        board = self.bench.board
        colours = self.bound
        for index in range(len(board.boxes)):
            for square in (board.boxes[index], board.goals[index]):
                colours += square // board.width + square % board.width
        return self.bound + (colours & 1)

    def is_finished(self) -> bool:
        return self.has_ended or not self.queue.count

    def shed(self) -> bool:
        """The bound so far stands."""
        had_tables = self.store.count > 0
        self.store.clear()
        self.queue = Heap()
        return had_tables

    def size_in_bytes(self) -> i64:
        return self.store.size_in_bytes() + self.queue.size_in_bytes()

    def step(self) -> None:
        bench = self.bench
        self.bound = self.queue.lowest_key() >> _BOUND_SHIFT
        item = -self.queue.pop()
        move = item & MOVE_MASK
        bench.meter.spend(60)
        if move == _ALL_PLACED:
            self.has_ended = True
        elif move == _START:
            bench.position.set_up(bench.course.sources, self.players[item >> MOVE_BITS])
            self._visit(NONE)
        else:
            self.store.load(item >> MOVE_BITS, bench.position)
            play(bench.position, move)
            self._visit(destination_of(move))

    def _visit(self, moved: i64) -> None:
        bench = self.bench
        position = bench.position
        while True:
            player = bench.regions.reach(position)
            if self.store.find(position, player) != NONE:
                return
            if bench.deadlocks.patterns.match(position):
                return
            bench.meter.count_state()
            state = self.store.add(position, player)
            if not self._take_off_free_boxes():
                break
        bench.regions.label_the_rest(position)
        if moved == NONE or not position.cells[moved] or not bench.proves_dead(moved):
            self._queue_moves(state)

    def _take_off_free_boxes(self) -> bool:
        position = self.bench.position
        macros = self.bench.macros
        prices = self.heights.prices
        macros.begin()
        free = vec[i64]()
        for box in position.box_squares():
            macros.count = 0
            macros.add_moves_of(box)
            height = self.heights.of(box, position.player)
            for index in range(macros.count):
                if macros.lengths[index] + prices[destination_of(macros.moves[index])] == height:
                    free = append(free, box)
                    break
        for box in free:
            position.lift(box)
        return len(free) > 0

    def _queue_moves(self, state: i64) -> None:
        bench = self.bench
        course = bench.course
        position = bench.position
        if position.count_on(course.is_target) == position.count:
            self._enqueue(self.bound + self.heights.waste_of_staying(position), _ALL_PLACED)
        for box in bench.corrals.boxes_to_try():
            for side in range(i64(4)):
                move = pack_move(box, box + course.box_steps[side], side)
                if course.can_move(bench.regions.labels, box, side) and not bench.freezes(move):
                    waste = self.heights.waste_of(move, position.player)
                    self._enqueue(self.bound + waste, link(state, move))
        bench.meter.spend(60 + 8 * position.count)

    def _enqueue(self, bound: i64, item: i64) -> None:
        """Among equal bounds the fewest boxes go first, and then the newest."""
        if bound < INFINITE >> 1:
            self.queue.push(bound << _BOUND_SHIFT | self.bench.position.count, -item)
            self.bench.meter.spend(15)
