"""The size and the two ends of a maze to be made, and the reasons why one cannot be."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from batch.files.errors import UserError
from batch.maze.core.braider import MIN_LOOPS
from batch.maze.core.forty_two import cells_of_42
from batch.records.maze_rows import Mode

Point = tuple[int, int]

MAX_SIDE = 2000
DEFAULT_WIDTH, DEFAULT_HEIGHT, DEFAULT_ENTRY = 20, 15, (0, 0)

# Two whole numbers, as in `3,4`, `3 4`, `(3, 4)` or `['3', '4']`.
_NUMBER = r"""['"]?([+-]?[0-9]{1,18})['"]?"""
_POINT = re.compile(rf"[(\[]?\s*{_NUMBER}(?:\s*[,;]\s*|\s+){_NUMBER}\s*[)\]]?")


def read_point(text: str) -> Point | None:
    found = _POINT.fullmatch(text.strip())
    return (int(found[1]), int(found[2])) if found else None


def write_point(point: Point) -> str:
    return f"{point[0]},{point[1]}"


class SpecError(UserError):
    """An impossible request. `field` names the part of the spec that is at fault."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class MazeSpec:
    width: int
    height: int
    entry: Point
    exit: Point

    @classmethod
    def of(
        cls,
        width: int = DEFAULT_WIDTH,
        height: int = DEFAULT_HEIGHT,
        entry: Point = DEFAULT_ENTRY,
        exit: Point | None = None,
    ) -> "MazeSpec":
        """A spec whose exit is at the bottom right unless it is given."""
        return cls(width, height, entry, exit or (width - 1, height - 1))

    @property
    def size(self) -> str:
        return f"{self.width}x{self.height}"

    @property
    def columns(self) -> tuple[int, int, int, int, int, int]:
        """As a report's row has it, from `width` to `exit_y`."""
        return self.width, self.height, *self.entry, *self.exit

    def check(self, modes: Collection[Mode], *, our_42: bool = True) -> None:
        """Raise `SpecError` if it is impossible. Another generator may put its 42 elsewhere."""
        for field, side in ("width", self.width), ("height", self.height):
            if not 1 <= side <= MAX_SIDE:
                raise SpecError(f"the {field} must be from 1 to {MAX_SIDE}, not {side}", field)
        ends = {"entry": self.entry, "exit": self.exit}
        for field, (x, y) in ends.items():
            if not (0 <= x < self.width and 0 <= y < self.height):
                raise SpecError(
                    f"the {field} {x},{y} is outside the {self.size} grid, whose x runs from "
                    f"0 to {self.width - 1} and y from 0 to {self.height - 1}",
                    field,
                )
        if self.entry == self.exit:
            same = write_point(self.entry)
            raise SpecError(f"the entry and the exit are the same cell, {same}", "exit")
        if Mode.BRAIDED in modes and (self.width - 1) * (self.height - 1) < MIN_LOOPS:
            raise SpecError(
                f"a {self.size} grid is too thin to braid: {MIN_LOOPS} loops need at least "
                "3x2 or 2x3. It can still hold a perfect maze (--mode perfect)"
            )
        for field, point in ends.items():
            if our_42 and point in cells_of_42(self.width, self.height):
                raise SpecError(
                    f"the {field} {write_point(point)} is on the 42 of a {self.size} grid", field
                )
