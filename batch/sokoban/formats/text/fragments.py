"""Joins the parts of a board that has blank lines between its rows."""

from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from batch.sokoban.formats.rows import Row
from batch.sokoban.formats.text.blocks import Item, has_player, rooms_of
from batch.sokoban.level import MAX_SIDE

MOST_BLANK_LINES = 3


def join_fragments(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with blocks that blank lines part as one block, where only that makes a board."""
    held: list[Item] = []  # blocks, and the blank lines after each
    blanks = 0
    for item in items:
        if isinstance(item, list):
            if held and not (blanks and _may_go_on(held, item)):
                yield from _joined(held)
                held = []
            held.append(item)
            blanks = 0
        elif held and not item[1] and blanks < MOST_BLANK_LINES:
            held.append(item)
            blanks += 1
        else:
            if held:
                yield from _joined(held)
                held = []
            yield item
    yield from _joined(held)


def _blocks(held: list[Item]) -> list[list[Row]]:
    return [item for item in held if isinstance(item, list)]


def _may_go_on(held: list[Item], below: list[Row]) -> bool:
    above = list(chain(*_blocks(held)))
    if len(above) > MAX_SIDE or (has_player(above) and has_player(below)):
        return False
    return not _is_closed(below) and (above[-1].has_pieces or not _is_closed(above))


def _joined(held: list[Item]) -> list[Item]:
    blocks = _blocks(held)
    if len(blocks) < 2:
        return held
    rows = list(chain(*blocks))
    cuts_pieces = all(
        above[-1].has_pieces or below[0].has_pieces for above, below in pairwise(blocks)
    )
    if not (cuts_pieces or len(rows) == len(blocks) > 2 or _is_closed(rows)):
        return held
    return [rows, *held[held.index(blocks[-1]) + 1 :]]


def _is_closed(rows: list[Row]) -> bool:
    return has_player(rows) and all(room.is_closed for room in rooms_of(rows))
