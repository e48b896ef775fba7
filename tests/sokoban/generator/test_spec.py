import math

import pytest

from batch.files.errors import UserError
from batch.sokoban.generator.spec import LevelSpec, Range


@pytest.mark.parametrize(
    ("text", "written"),
    [("20-30", "20-30"), (" 20 \u2013 30 ", "20-30"), ("20-", "20-"), ("-9", "1-9"), ("7", "7")],
)
def test_ranges(text, written):
    assert str(Range.parse(text, "--pushes")) == written


@pytest.mark.parametrize(
    "text", ["", "-", "x", "30-20", "0", "0-0", "1-2-3", "1 2", "1.5", "9" * 10]
)
def test_what_is_no_range_is_refused(text):
    with pytest.raises(UserError, match="--pushes"):
        Range.parse(text, "--pushes")


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (LevelSpec(5, 5, 20), "20 boxes do not fit 5x5"),
        (LevelSpec(6, 6, 1, pushes=Range(500)), "no level needs more than 64 pushes"),
        (LevelSpec(6, 6, 1, moves=Range(500)), "no level needs more than 240 moves"),
        (LevelSpec(pushes=Range(30), moves=Range(1, 20)), "every push is a move"),
        (LevelSpec(4, 4, 1), "no room for a push"),
        (LevelSpec(2, 9), "--size"),
        (LevelSpec(101, 9), "--size"),
        (LevelSpec(boxes=0), "--boxes"),
        (LevelSpec(hardest=0), "--hardest"),
        (LevelSpec(hardest=math.nan), "--hardest"),
    ],
)
def test_a_plainly_impossible_request_is_refused(spec, cause):
    with pytest.raises(UserError, match=cause):
        spec.check()
