import pytest

from batch.maze.plan import Plan, PlanError
from batch.records.maze_rows import Mode


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Plan.of(0, 5), "width must be from 1 to 2000, not 0"),
        (Plan.of(5, 2001), "height must be from 1 to 2000, not 2001"),
        (Plan.of(entry=(20, 0)), "entry 20,0 is outside the 20x15 grid"),
        (Plan.of(exit=(3, -1)), "exit 3,-1 is outside"),
        (Plan.of(exit=(0, 0)), "same cell, 0,0"),
        (Plan.of(1, 1), "same cell"),
        (Plan.of(2, 2), "2x2 grid is too thin to braid"),
        (Plan.of(1, 50), "too thin to braid"),
        (Plan.of(entry=(6, 5)), "entry 6,5 is on the 42"),
        (Plan.of(exit=(12, 9)), "exit 12,9 is on the 42"),
    ],
)
def test_an_impossible_plan_is_refused_with_its_cause(plan, cause):
    with pytest.raises(PlanError, match=cause):
        plan.check(list(Mode))


def test_the_limits_themselves_are_allowed():
    Plan.of(2000, 2000).check(list(Mode))
    Plan.of(3, 2).check(list(Mode))
    Plan.of(1, 2).check([Mode.PERFECT])
    Plan.of(entry=(6, 5)).check(list(Mode), our_42=False)
