"""What `make-levels` is asked for, and the requests that plainly cannot be met."""

import math
import re
from dataclasses import dataclass
from typing import Self

from batch.files.errors import UserError
from batch.sokoban.level import MAX_BOXES, MAX_SIDE

ENDLESS = 10**9
MIN_SIDE = 3
MOST_SECONDS = 3600
_RANGE = re.compile(r"([0-9]{1,9})?\s*([-\u2013])?\s*([0-9]{1,9})?")


@dataclass(frozen=True)
class Range:
    """The counts from `least` to `most`, both included."""

    least: int = 1
    most: int = ENDLESS

    @classmethod
    def parse(cls, text: str | None, option: str) -> Self | None:
        """Read `20-30`, `20-`, `-30` or `20`; None for an option that was not given."""
        if text is None:
            return None
        found = _RANGE.fullmatch(text.strip())
        if not found or not (found[1] or found[3]) or (found[3] and not found[2]):
            raise UserError(f"{option} takes a range such as 20-30, 20- or 20, not {text[:40]!r}")
        least = int(found[1] or 0)
        most = int(found[3] or ENDLESS) if found[2] else least
        if most < least:
            raise UserError(f"{option} has a range that runs backward: {text}")
        if most == 0:
            raise UserError(f"{option} {text} asks for levels that start solved")
        return cls(max(least, 1), most)

    def __str__(self) -> str:
        if self.least == self.most:
            return str(self.least)
        return f"{self.least}-{'' if self.most == ENDLESS else self.most}"


@dataclass(frozen=True)
class LevelSpec:
    """The size counts the outer walls. `hardest` is in seconds a level."""

    width: int = 10
    height: int = 10
    boxes: int = 4
    pushes: Range | None = None
    moves: Range | None = None
    hardest: float | None = None

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def inner_squares(self) -> int:
        return (self.width - 2) * (self.height - 2)

    def check(self) -> None:
        """Raise `UserError` if no level could be like this."""
        sides = (self.width, self.height)
        if min(sides) < MIN_SIDE or max(sides) > MAX_SIDE:
            raise UserError(f"--size takes sides from {MIN_SIDE} to {MAX_SIDE}, not {self.size}")
        if max(sides) < 5:
            raise UserError(f"{self.size} has no room for a push: one side must be at least 5")
        if not 1 <= self.boxes <= MAX_BOXES:
            raise UserError(f"--boxes must be from 1 to {MAX_BOXES:,}, not {self.boxes}")
        if self.hardest is not None and not 0 < self.hardest <= MOST_SECONDS:
            raise UserError(
                f"--hardest takes seconds above 0 and up to {MOST_SECONDS}, not {self.hardest:g}"
            )
        if self.boxes + 2 > self.inner_squares:
            raise UserError(
                f"{self.boxes} boxes do not fit {self.size}: it has {self.inner_squares} squares "
                "inside its walls, and the player needs two"
            )
        self._check_ranges()

    def _check_ranges(self) -> None:
        if self.pushes and self.moves and self.pushes.least > self.moves.most:
            raise UserError(
                f"--pushes {self.pushes} rules out --moves {self.moves}: every push is a move"
            )
        # A shortest solution repeats no position, and a push leaves the player beside a box.
        box_sets = math.comb(self.inner_squares, self.boxes)
        for name, wanted, positions in (
            ("pushes", self.pushes, box_sets * 4 * self.boxes),
            ("moves", self.moves, box_sets * (self.inner_squares - self.boxes)),
        ):
            if wanted and wanted.least > positions:
                raise UserError(
                    f"--{name} {wanted} is out of reach: with --size {self.size} and "
                    f"--boxes {self.boxes}, no level needs more than {positions:,} {name}"
                )
