"""Joins the parts of a board that has blank lines between its rows."""

from collections.abc import Iterable, Iterator
from itertools import chain

from batch.sokoban.formats.rows import Row
from batch.sokoban.formats.text.blocks import Item, has_player, rooms_of
from batch.sokoban.level import MAX_SIDE


def join_fragments(items: Iterable[Item]) -> Iterator[Item]:
    """The items, with blocks one blank line apart as one block where only that makes a board."""
    held: list[Item] = []  # blocks, each followed by a blank line
    for item in items:
        is_text = isinstance(item, tuple)
        if len(held) % 2 and is_text and not item[1]:
            held.append(item)
            continue
        if held and (len(held) % 2 or isinstance(item, tuple) or not _may_go_on(held, item)):
            yield from _joined(held) if len(held) > 2 else held
            held = []
        if is_text:
            yield item
        else:
            held.append(item)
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
    rows = list(chain(*blocks))
    if len(blocks) < 2 or not (len(rows) == len(blocks) > 2 or _is_closed(rows)):
        return held
    return [rows, *held[2 * len(blocks) - 1 :]]


def _is_closed(rows: list[Row]) -> bool:
    return has_player(rows) and all(room.is_closed for room in rooms_of(rows))
