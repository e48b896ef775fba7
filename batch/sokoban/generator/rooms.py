"""Draws the empty rooms of generated levels. A set of squares is an int with a bit for each."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

Squares = int
Item = TypeVar("Item")

# The width and height of the pieces of wall that are dropped into a room.
_WALL_PIECES = ((1, 1), (1, 1), (2, 1), (1, 2), (2, 2), (3, 1), (1, 3))
_WALL_SHARE = 0.27
_LEAST_FLOOR = 12


class StableRandom:
    """Random choices made from `random()` alone, the one method that Python keeps stable."""

    def __init__(self, seed: int | str) -> None:
        self.random = random.Random(seed).random

    def randrange(self, limit: int) -> int:
        return int(self.random() * limit)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.randrange(len(items))]


def each_square(squares: Squares) -> Iterator[Squares]:
    while squares:
        square = squares & -squares
        yield square
        squares ^= square


def shift(squares: Squares, step: int) -> Squares:
    return squares << step if step > 0 else squares >> -step


@dataclass(frozen=True)
class Room:
    """Floor inside a rectangle whose edge is all wall."""

    width: int
    height: int
    floor: Squares

    @property
    def steps(self) -> dict[str, int]:
        return {"l": -1, "u": -self.width, "r": 1, "d": self.width}

    def square(self, x: int, y: int) -> Squares:
        return 1 << (y * self.width + x)

    def with_neighbours(self, squares: Squares) -> Squares:
        return squares | squares << 1 | squares >> 1 | squares << self.width | squares >> self.width

    def reach(self, start: Squares, boxes: Squares = 0) -> Squares:
        free = self.floor & ~boxes
        while (grown := self.with_neighbours(start) & free) != start:
            start = grown
        return start

    def pull_layers(self, start: Squares) -> Iterator[Squares]:
        """Where a lone box on one of these squares can be after 0, 1, 2... pulls, and no sooner."""
        floor, width, seen, layer = self.floor, self.width, 0, start
        while layer:
            yield layer
            seen |= layer
            across = layer << 1 & floor >> 1 | layer >> 1 & floor << 1
            along = layer << width & floor >> width | layer >> width & floor << width
            layer = (across | along) & floor & ~seen

    def longest_pull(self, start: Squares) -> int:
        return sum(1 for _ in self.pull_layers(start)) - 1

    def is_playable(self) -> bool:
        """Whether the floor is connected, and has no dead end: a square walled on three sides."""
        left, up, right, down = (shift(self.floor, step) for step in self.steps.values())
        two_exits = (left | up) & (right | down) | left & up | right & down
        return not self.floor & ~two_exits and self.reach(self.floor & -self.floor) == self.floor


def draw_room(rng: StableRandom, width: int, height: int) -> Room:
    """A room with pieces of wall dropped in, each with its mirrored or rotated image."""
    inside = sum(1 << (y * width + x) for x in range(1, width - 1) for y in range(1, height - 1))
    room = Room(width, height, inside)
    is_rotated = rng.randrange(2)
    least_floor = max(_LEAST_FLOOR, inside.bit_count() * (1 - _WALL_SHARE))
    for _ in range(width * height):
        piece_width, piece_height = rng.choice(_WALL_PIECES)
        left, top = rng.randrange(width - 1), rng.randrange(height - 1)
        piece = 0
        for x in range(left, min(left + piece_width, width)):
            for y in range(top, min(top + piece_height, height)):
                image = room.square(width - 1 - x, height - 1 - y if is_rotated else y)
                piece |= room.square(x, y) | image
        smaller = Room(width, height, room.floor & ~piece)
        if smaller.floor.bit_count() >= least_floor and smaller.is_playable():
            room = smaller
    return room
