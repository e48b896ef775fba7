import pytest

from batch.sokoban.generator import generate
from batch.sokoban.solver.bounds.matching import Matching
from batch.sokoban.solver.searches.detours import DetourSearch
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.workshop import UNTIL_FINISHED
from tests.sokoban.solver.model import Model, set_up, workshop


def bounds(rows, pulling=False):
    """The matching's bound, and the one with detours."""
    shop, model = workshop(rows), Model(rows)
    search = DetourSearch(shop.bench(pulling))
    shop.run(search, UNTIL_FINISHED)
    set_up(shop.forward, model.boxes, model.player)
    course = shop.forward.course
    return Matching(course, course.distances()).update(shop.forward.position), search.proved()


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
        shop = workshop(rows)
        exact = FewestPushes(shop.forward, shop.backward)
        exact.start()
        shop.run(exact, UNTIL_FINISHED)
        assert max(bounds(rows)[1], bounds(rows, True)[1]) <= len(exact.solution()), seed
