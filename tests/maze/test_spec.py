import pytest

from batch.maze.spec import MazeSpec, SpecError
from batch.records.maze_rows import Mode


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (MazeSpec.of(0, 5), "width must be from 1 to 2000, not 0"),
        (MazeSpec.of(5, 2001), "height must be from 1 to 2000, not 2001"),
        (MazeSpec.of(entry=(20, 0)), "entry 20,0 is outside the 20x15 grid"),
        (MazeSpec.of(exit=(3, -1)), "exit 3,-1 is outside"),
        (MazeSpec.of(exit=(0, 0)), "same cell, 0,0"),
        (MazeSpec.of(1, 1), "same cell"),
        (MazeSpec.of(2, 2), "2x2 grid is too thin to braid"),
        (MazeSpec.of(1, 50), "too thin to braid"),
        (MazeSpec.of(entry=(6, 5)), "entry 6,5 is on the 42"),
        (MazeSpec.of(exit=(12, 9)), "exit 12,9 is on the 42"),
    ],
)
def test_an_impossible_plan_is_refused_with_its_cause(spec, cause):
    with pytest.raises(SpecError, match=cause):
        spec.check(list(Mode))


def test_the_limits_themselves_are_allowed():
    MazeSpec.of(2000, 2000).check(list(Mode))
    MazeSpec.of(3, 2).check(list(Mode))
    MazeSpec.of(1, 2).check([Mode.PERFECT])
    MazeSpec.of(entry=(6, 5)).check(list(Mode), our_42=False)
