"""The "42": eighteen closed cells in the middle of any grid that has room for them."""

from typing import Final

GLYPH: Final = (
    "#...###",
    "#.....#",
    "###.###",
    "..#.#..",
    "..#.###",
)
GLYPH_WIDTH: Final = 7
GLYPH_HEIGHT: Final = 5

# A corridor has to run all the way round it.
MIN_WIDTH: Final = GLYPH_WIDTH + 2
MIN_HEIGHT: Final = GLYPH_HEIGHT + 2


def has_room_for_42(width: int, height: int) -> bool:
    return width >= MIN_WIDTH and height >= MIN_HEIGHT


def cells_of_42(width: int, height: int) -> list[tuple[int, int]]:
    if not has_room_for_42(width, height):
        return []
    left, top = (width - GLYPH_WIDTH) // 2, (height - GLYPH_HEIGHT) // 2
    return [
        (left + x, top + y)
        for y, row in enumerate(GLYPH)
        for x, square in enumerate(row)
        if square == "#"
    ]
