"""What must hold for any bytes. The seeded tests and the fuzzer both check it."""

from batch.files.errors import UserError
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.formats.reading import parse_levels
from batch.sokoban.formats.sok import sok_entry
from batch.sokoban.level import MAX_BOXES, MAX_SIDE, Level
from batch.sokoban.rules import STEPS, Position


def check_any_bytes(data):
    try:
        levels = parse_levels(data, "input", ReadOptions(attempts=True))
    except UserError as error:
        name, _, cause = str(error).partition(": ")
        assert name.startswith("input")
        assert cause
        return
    for level in levels:
        assert level.number >= 1
        assert level.line >= 1 or data.lstrip().startswith((b"{", b"[", b'"'))  # JSON has no lines
        assert not level.board.startswith(("-", "+", "@", "="))
        if level.rows:
            assert Level.from_board(level.board).rows == level.rows
        if not level.defects:
            check_valid(level)


def check_valid(level):
    assert max(level.width, level.height) <= MAX_SIDE
    start = Position.from_rows(level.rows)
    assert 0 < len(start.boxes) == len(start.goals) == level.boxes <= MAX_BOXES
    reached, pending = set(), [start.player]
    while pending:
        square = x, y = pending.pop()
        if square not in reached and square not in start.walls:
            assert square in start.floor, "the player can leave"
            reached.add(square)
            pending += [(x + dx, y + dy) for dx, dy in STEPS.values()]
    (again,) = parse_levels(sok_entry(level, {"solver": "lurd"}))
    assert (again.rows, again.level_id, again.defects) == (level.rows, level.level_id, ())
