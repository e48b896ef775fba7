"""The rules of Sokoban. They share nothing with the solver, so they can judge it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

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


def replay_fault(rows: Sequence[str], lurd: str) -> str | None:
    """Say why `lurd`, with its pushes in upper case, does not solve the level; None if it does."""
    start = Position.from_rows(rows)
    # One mutable set, not Position.step: every solution passes through here.
    boxes = set(start.boxes)
    x, y = start.player
    for number, letter in enumerate(lurd, 1):
        if letter.lower() not in STEPS:
            return f"move {number} is {letter!r}, not one of LURD"
        dx, dy = STEPS[letter.lower()]
        x, y = x + dx, y + dy
        if (x, y) not in start.floor:
            return f"move {number} walks into a wall"
        if (x, y) in boxes:
            beyond = (x + dx, y + dy)
            if beyond in boxes or beyond not in start.floor:
                return f"move {number} pushes a box that cannot move"
            if letter.islower():
                return f"move {number} is a push but is in lower case"
            boxes.remove((x, y))
            boxes.add(beyond)
        elif letter.isupper():
            return f"move {number} is in upper case but pushes nothing"
    return None if boxes <= start.goals else "it ends with a box off the goals"
