"""The four shapes that a picture is made of. Lengths are in pixels, from the top left."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

Spot = tuple[float, float]


class Patch(NamedTuple):
    """A filled polygon."""

    corners: Sequence[Spot]
    colour: str


class Stroke(NamedTuple):
    """A line through `spots`, with round joins."""

    spots: Sequence[Spot]
    width: float
    colour: str


class Bars(NamedTuple):
    """Many level or upright lines with square ends, each as x1, y1, x2, y2."""

    lines: Iterable[tuple[float, float, float, float]]
    width: float
    colour: str


class Words(NamedTuple):
    start: Spot  # the left end of the baseline
    text: str
    size: int
    colour: str


Shape = Patch | Stroke | Bars | Words


class Scene(NamedTuple):
    """Shapes from back to front, on white. They are made as they are drawn, so only once."""

    width: int
    height: int
    shapes: Iterable[Shape]
