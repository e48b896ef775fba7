"""The rules of Sokoban. They share nothing with the solver, so they can judge it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

Square = tuple[int, int]

STEPS = {"l": (-1, 0), "u": (0, -1), "r": (1, 0), "d": (0, 1)}


@dataclass(frozen=True)
class Position:
    """A board at one moment. Squares are (x, y) from the top left."""

    walls: frozenset[Square]
    floor: frozenset[Square]
    goals: frozenset[Square]
    boxes: frozenset[Square]
    player: Square

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Self:
        """Read the XSB rows of a valid level."""

        def squares(symbols: str) -> frozenset[Square]:
            return frozenset(
                (x, y) for y, row in enumerate(rows) for x, s in enumerate(row) if s in symbols
            )

        (player,) = squares("@+")
        return cls(squares("#"), squares(" .$*@+"), squares(".*+"), squares("$*"), player)

    @property
    def is_solved(self) -> bool:
        return self.boxes <= self.goals

    def step(self, letter: str) -> Self | None:
        """The position after one move (l, u, r or d, in either case), or None if it is blocked."""
        dx, dy = STEPS[letter.lower()]
        x, y = self.player
        ahead, beyond = (x + dx, y + dy), (x + 2 * dx, y + 2 * dy)
        if ahead not in self.floor:
            return None
        if ahead not in self.boxes:
            return replace(self, player=ahead)
        if beyond not in self.floor or beyond in self.boxes:
            return None
        return replace(self, player=ahead, boxes=self.boxes ^ {ahead, beyond})

    def to_rows(self) -> tuple[str, ...]:
        squares = self.walls | self.floor
        width, height = max(x for x, _ in squares) + 1, max(y for _, y in squares) + 1
        return tuple(
            "".join(self._symbol((x, y)) for x in range(width)).rstrip() for y in range(height)
        )

    def _symbol(self, square: Square) -> str:
        if square in self.walls:
            return "#"
        symbols = "@+" if square == self.player else "$*" if square in self.boxes else " ."
        return symbols[square in self.goals]


class Replay(NamedTuple):
    """What came of playing some moves. Play stops before an illegal one."""

    lurd: str  # all the moves, with the pushes that were made in upper case
    end: Position
    illegal_move: int | None = None  # its number, from 1
    fault: str | None = None  # why the moves are no solution


def replay(start: Position, moves: str) -> Replay:
    """Play LURD moves, whatever their case."""
    # One mutable set, not Position.step: every solution passes through here.
    floor, boxes, (x, y) = start.floor, set(start.boxes), start.player
    letters = list(moves.lower())
    illegal_move = fault = None
    for index, letter in enumerate(letters):
        dx, dy = STEPS[letter]
        ahead = (x + dx, y + dy)
        if ahead in boxes:
            beyond = (x + 2 * dx, y + 2 * dy)
            if beyond in boxes or beyond not in floor:
                illegal_move, fault = index + 1, f"move {index + 1} pushes a box that cannot move"
                break
            boxes ^= {ahead, beyond}
            letters[index] = letter.upper()
        elif ahead not in floor:
            illegal_move, fault = index + 1, f"move {index + 1} walks into a wall"
            break
        x, y = ahead
    end = replace(start, boxes=frozenset(boxes), player=(x, y))
    if not fault and not end.is_solved:
        fault = "it ends with a box off the goals"
    return Replay("".join(letters), end, illegal_move, fault)


def replay_fault(rows: Sequence[str], lurd: str) -> str | None:
    """Say why `lurd`, with its pushes in upper case, does not solve the level; None if it does."""
    if stray := re.search("[^lurdLURD]", lurd):
        return f"move {stray.end()} is {stray[0]!r}, not one of LURD"
    played = replay(Position.from_rows(rows), lurd)
    for number, (given, made) in enumerate(zip(lurd, played.lurd, strict=True), 1):
        if number == played.illegal_move:
            break
        if given != made:
            if made.isupper():
                return f"move {number} is a push but is in lower case"
            return f"move {number} is in upper case but pushes nothing"
    return played.fault
