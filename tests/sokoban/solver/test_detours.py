import pytest

from batch.sokoban.generator import generate
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.searches.detours import DetourSearch
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.searches.solver_context import UNTIL_FINISHED
from tests.sokoban.solver.model import Model, set_up, solver_context


def bounds(rows, pulling=False):
    """The matching's bound, and the one with detours."""
    solver, model = solver_context(rows), Model(rows)
    search = DetourSearch(solver.context(pulling))
    solver.run(search, UNTIL_FINISHED)
    set_up(solver.forward, model.boxes, model.player)
    direction = solver.forward.direction
    return Matching(direction).update(solver.forward.position), search.proved()


def test_a_box_that_must_step_aside_costs_two_pushes():
    rows = ["#########", "#       #", "#@$$  ..#", "#       #", "#       #", "#########"]
    assert bounds(rows) == (8, 10)
    assert Model(rows).fewest_pushes == 10


@pytest.mark.parametrize("pulling", [False, True])
def test_the_bound_is_never_above_the_minimum(models, pulling):
    gains = 0
    for model in models:
        matching, with_detours = bounds(model.rows, pulling)
        if model.fewest_pushes is not None:
            assert with_detours <= model.fewest_pushes, model
            gains += with_detours > matching
    assert gains > 1, "detours must raise some bounds, or this shows nothing"


@pytest.mark.parametrize("count", [40, pytest.param(1500, marks=pytest.mark.slow)])
def test_the_bound_holds_on_larger_boards_too(count):
    for seed in range(count):
        rows = generate(seed, 10, 9, 5, 2).rows
        solver = solver_context(rows)
        exact = FewestPushes(solver.forward, solver.backward)
        exact.start()
        solver.run(exact, UNTIL_FINISHED)
        assert max(bounds(rows)[1], bounds(rows, True)[1]) <= len(exact.solution()), seed
