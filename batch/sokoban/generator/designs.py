"""Draws a design, which is a level's walls and goals, and changes one a little."""

import itertools
from bisect import bisect
from typing import NamedTuple

from batch.sokoban.generator.rooms import Room, Squares, StableRandom, shift
from batch.sokoban.generator.spec import LevelSpec

# The width and height of the pieces of floor that a room is made of.
_FLOOR_PIECES = ((2, 2), (2, 2), (3, 2), (2, 3), (3, 2), (2, 3), (3, 1), (1, 3), (4, 1), (1, 4))
_FLOOR_SHARE = 0.42  # of the inside
_FLOOR_A_BOX = 6
_LEAST_FLOOR = range(8, 21)  # decides on small boards, which need the variety
_FLOOR_SPREAD = 0.3  # a room has up to this share more
_MUTATED_DESIGNS = 0.3  # so that any design can be drawn
_FIRST_GOALS_TRIED = 6
_CLUSTERED_GOALS = 0.8  # the chance that a goal is put beside another


class Design(NamedTuple):
    """The floor is connected, and has the goals on it."""

    room: Room
    goals: Squares


def draw_design(rng: StableRandom, spec: LevelSpec) -> Design:
    """The first goal is one that a box can come to from far away, and most others gather at it."""
    room = _draw_floor(rng, spec)
    squares = [any_square(rng, room.floor) for _ in range(_FIRST_GOALS_TRIED)]
    design = add_goals(rng, Design(room, max(squares, key=room.longest_pull)), spec.boxes)
    return mutate(rng, design) if rng.random() < _MUTATED_DESIGNS else design


def add_goals(rng: StableRandom, design: Design, count: int) -> Design:
    """The design with `count` goals, or with as many as it has floor for."""
    room, goals = design
    near, far = 0, 0  # the squares that a box can be pushed to, by one step and by two
    for step in room.steps.values():
        line = room.floor & shift(room.floor, step) & shift(room.floor, 2 * step)
        near, far = near | line, far | line & shift(room.floor, 3 * step)
    for _ in range(count - goals.bit_count()):
        free = far & ~goals or near & ~goals or room.floor & ~goals
        beside = room.with_neighbours(goals) if rng.random() < _CLUSTERED_GOALS else 0
        goals |= any_square(rng, beside & free or free)
    return Design(room, goals)


def any_square(rng: StableRandom, squares: Squares) -> Squares:
    """One of the squares; none if there are none."""
    skipped = rng.randrange(squares.bit_count())
    places = range(squares.bit_length())
    place = bisect(places, skipped, key=lambda last: (squares & (2 << last) - 1).bit_count())
    return squares & 1 << place


def mutate(rng: StableRandom, design: Design) -> Design:
    """Another design, with a wall added or removed or a goal moved, once or more."""
    changed = design
    while changed == design or rng.randrange(2):
        changed = rng.choice(_MUTATIONS)(rng, changed)
    return changed


def _draw_floor(rng: StableRandom, spec: LevelSpec) -> Room:
    """Small rectangles, each across the edge of the floor so far, until there is enough."""
    least = rng.choice(_LEAST_FLOOR)
    wanted = max(_FLOOR_SHARE * spec.inner_squares, _FLOOR_A_BOX * spec.boxes, least)
    wanted = min(wanted, spec.inner_squares / (1 + _FLOOR_SPREAD))
    wanted = max(wanted * (1 + _FLOOR_SPREAD * rng.random()), spec.boxes + 2)
    room = Room(spec.width, spec.height, 0)
    floor = _piece_over(rng, room, any_square(rng, _inside(room)))
    while floor.bit_count() < wanted:
        square = any_square(rng, _walls_beside_floor(Room(spec.width, spec.height, floor)))
        # Small overlaps keep a room narrow, which makes it harder and quicker to search.
        for most_overlap in itertools.count(1):
            piece = _piece_over(rng, room, square)
            if 0 < (piece & floor).bit_count() <= most_overlap:
                floor |= piece
                break
    return Room(spec.width, spec.height, floor)


def _piece_over(rng: StableRandom, room: Room, square: Squares) -> Squares:
    y, x = divmod(square.bit_length() - 1, room.width)
    width, height = rng.choice(_FLOOR_PIECES)
    width, height = min(width, room.width - 2), min(height, room.height - 2)
    left = max(1, min(x - rng.randrange(width), room.width - 1 - width))
    top = max(1, min(y - rng.randrange(height), room.height - 1 - height))
    return _rectangle(room.width, left, top, width, height)


def _inside(room: Room) -> Squares:
    return _rectangle(room.width, 1, 1, room.width - 2, room.height - 2)


def _walls_beside_floor(room: Room) -> Squares:
    """Those that may become floor."""
    return room.with_neighbours(room.floor) & _inside(room) & ~room.floor


def _rectangle(board_width: int, left: int, top: int, width: int, height: int) -> Squares:
    column = ((1 << board_width * height) - 1) // ((1 << board_width) - 1)
    return column * ((1 << width) - 1) << top * board_width + left


def _add_floor(rng: StableRandom, design: Design) -> Design:
    room = design.room
    added = any_square(rng, _walls_beside_floor(room))
    return Design(Room(room.width, room.height, room.floor | added), design.goals)


def _add_wall(rng: StableRandom, design: Design) -> Design:
    """Floor that the wall cuts off goes too, unless it has a goal."""
    room, goals = design
    floor = room.reach(goals & -goals, any_square(rng, room.floor & ~goals))
    return design if goals & ~floor else Design(Room(room.width, room.height, floor), goals)


def _move_goal(rng: StableRandom, design: Design) -> Design:
    room, goals = design
    near = room.with_neighbours(goals) if rng.randrange(2) else room.floor
    target = any_square(rng, near & room.floor & ~goals)
    return Design(room, goals ^ any_square(rng, goals) | target) if target else design


_MUTATIONS = (_add_floor, _add_floor, _add_wall, _add_wall, _move_goal)
