"""Finds a position's anchor: the time, now or soon, at which the solution's boxes are most like it.

Its strays are its boxes on squares that are empty at that time. Each candidate time has one bit of
a word, so three words count the strays for all of them at once, in binary.
"""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, bit, filled, lowest_bit
from batch.sokoban.solver.model.move import destination_of, origin_of
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.shortening.timeline import Timeline

_CANDIDATES: Final = 62
_CONSECUTIVE: Final = 16  # later candidates are the starts of runs
TOO_MANY_STRAYS: Final = 8


class Anchors:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline: Final = timeline
        self.position: Final = Position(timeline.board)
        self.times: Final = filled(_CANDIDATES, 0)
        self.candidates: i64 = 0
        self.occupied = filled(0, 0)  # by square, the candidates that have a box there
        # For the counted position: the digits, and the candidates whose count fits in them.
        self.ones: i64 = 0
        self.twos: i64 = 0
        self.fours: i64 = 0
        self.fitting: i64 = 0
        self.anchor: i64 = NONE  # for the move last given to `strays_after`

    def look_ahead_from(self, now: i64) -> None:
        timeline = self.timeline
        occupied = filled(timeline.board.size, 0)
        self.position.unpack(timeline.words, now * timeline.board.word_count)
        for box in self.position.box_squares():
            occupied[box] = ~0
        self.times[0] = now
        count: i64 = 1
        time = now
        while time < timeline.end and count < _CANDIDATES:
            move = timeline.moves[time]
            time += 1
            occupied[origin_of(move)] &= bit(count) - 1
            occupied[destination_of(move)] |= -bit(count)
            if count < _CONSECUTIVE or not timeline.is_within_run(time):
                self.times[count] = time
                count += 1
        self.occupied = occupied
        self.candidates = bit(count) - 1
        timeline.budget.spend(60 + (len(occupied) >> 2) + 3 * (time - now))

    def is_stray(self, box: i64) -> bool:
        """Whether the square is empty now."""
        return not self.occupied[box] & 1

    def count(self, position: Position) -> None:
        ones: i64 = 0
        twos: i64 = 0
        fours: i64 = 0
        fitting = self.candidates
        for index in range(position.count):
            carry = ~self.occupied[position.boxes[index]]
            ones ^= carry
            carry &= ~ones
            twos ^= carry
            carry &= ~twos
            fitting &= ~(fours & carry)
            fours ^= carry
        self.ones, self.twos, self.fours, self.fitting = ones, twos, fours, fitting

    def strays_after(self, origin: i64, destination: i64) -> i64:
        """The fewest strays once a box of the counted position has moved. Sets `anchor`."""
        gains = self.occupied[origin] & ~self.occupied[destination]
        carry = self.occupied[origin] ^ self.occupied[destination]  # or borrow, where it loses one
        ones = self.ones ^ carry
        carry &= ones ^ gains
        twos = self.twos ^ carry
        carry &= twos ^ gains
        fours = self.fours ^ carry
        best = self.fitting & ~(carry & gains & self.fours)
        if not best:
            return TOO_MANY_STRAYS
        best = best & ~fours or best
        best = best & ~twos or best
        best = best & ~ones or best
        first = lowest_bit(best)
        self.anchor = self.times[first]
        return 4 * (fours >> first & 1) + 2 * (twos >> first & 1) + (ones >> first & 1)
