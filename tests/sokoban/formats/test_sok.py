import re

import pytest

from batch.sokoban.formats.reading import parse_levels
from batch.sokoban.formats.sok import SOK_HEADER, sok_entry
from batch.sokoban.level import Level

ROWS = ("######", "#@ $.#", "######")


def title_lines(text):
    """Each board's title line, by the SOK specification's rule, which our reader is laxer than."""
    for gap in re.split(r"(?m)(?:^#.*\n)+", text.removeprefix(SOK_HEADER))[:-1]:
        lines = re.split(r"(?m)^[lurdLURD]+\n", gap)[-1].strip().splitlines()
        yield lines[-1] if len(lines) == 1 or lines[-2:-1] == [""] else ""


@pytest.mark.parametrize("solutions", [{}, {"auto": "rR"}, {"auto": "rR", "mine": "rlrR"}])
@pytest.mark.parametrize("collection", ["", "set.xsb"])
def test_no_note_becomes_the_title_of_the_next_level(solutions, collection):
    titles = ["", "", "Cellar", ""]
    levels = [Level.from_rows(ROWS, collection, title=title) for title in titles]
    text = SOK_HEADER + "".join(sok_entry(level, solutions) for level in levels)
    assert list(title_lines(text)) == titles
    assert [level.title for level in parse_levels(text)] == titles
