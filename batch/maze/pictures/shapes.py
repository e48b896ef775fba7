"""The shapes that a picture is made of. Lengths are in pixels, from the top left."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Position = tuple[float, float]


class Polygon(NamedTuple):
    corners: Sequence[Position]
    colour: str


class Polyline(NamedTuple):
    """A line through `points`, with round joins."""

    points: Sequence[Position]
    width: float
    colour: str


class Segments(NamedTuple):
    """Many horizontal or vertical lines with square ends, each as x1, y1, x2, y2."""

    lines: Iterable[tuple[float, float, float, float]]
    width: float
    colour: str


class Text(NamedTuple):
    start: Position  # the left end of the baseline
    text: str
    size: int
    colour: str


class Pixels(NamedTuple):
    """A block of indices into the picture's palette, in reading order. An SVG has none."""

    corner: tuple[int, int]
    width: int
    indices: bytes


Shape = Polygon | Polyline | Segments | Text | Pixels


class Scene(NamedTuple):
    """Shapes from back to front, on white. They are made as they are drawn, so only once."""

    width: int
    height: int
    shapes: Iterable[Shape]
