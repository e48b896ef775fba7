import pytest

from batch.sokoban.measures import Shape, count_box_changes, count_box_lines

LEVEL = [
    "#####  ",
    "#   ###",
    "#@$ . #",
    "## #$ #",
    " #   .#",
    " ######",
]
CORRIDOR = ["#######", "#@ $ .#", "#######"]


def shape_id(rows):
    return Shape(rows).shape_id()


def symmetries(rows):
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]
        yield from (rows, rows[::-1])


def test_all_eight_symmetries_have_one_pinned_shape_id():
    copies = list(symmetries(LEVEL))
    assert len(set(map(tuple, copies))) == 8
    assert set(map(shape_id, copies)) == {"S93914211cfa74e82"}


def test_the_player_counts_only_by_its_area():
    assert shape_id(CORRIDOR) == shape_id(["#######", "# @$ .#", "#######"])
    beyond = shape_id(["#######", "#  $@.#", "#######"])
    assert beyond == shape_id(["#######", "#  $ +#", "#######"]) != shape_id(CORRIDOR)


def test_outer_walls_do_not_count_but_all_else_does():
    assert shape_id(CORRIDOR) == shape_id(["########", " #####", "#@ $ .##", " #####"])
    others = ["#@$  .#", "#@ $. #", "##@$ .#"]
    assert len({shape_id([CORRIDOR[0], row, CORRIDOR[0]]) for row in [CORRIDOR[1], *others]}) == 4


def test_floor_and_dead_squares():
    # In the corridor only the player's end is dead.
    assert (Shape(CORRIDOR).floor_squares, Shape(CORRIDOR).dead_squares()) == (5, 1)
    room = Shape(["######", "#@   #", "# $. #", "#    #", "######"])
    assert (room.floor_squares, room.dead_squares()) == (12, 10)


@pytest.mark.parametrize(
    ("lurd", "changes", "lines"),
    [("", 0, 0), ("rRR", 1, 1), ("RurD", 1, 2), ("RlrR", 1, 2), ("RDuR", 3, 3), ("RdR", 2, 2)],
)
def test_box_changes_and_lines(lurd, changes, lines):
    assert (count_box_changes(lurd), count_box_lines(lurd)) == (changes, lines)
