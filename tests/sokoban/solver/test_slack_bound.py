import pytest

from batch.sokoban.generator import generate
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.searches.slack_bound import SlackBound
from batch.sokoban.solver.searches.solver_context import UNTIL_FINISHED
from tests.sokoban.solver.model import Model, solver_context


def bounds(rows, work=UNTIL_FINISHED):
    """The matching's bound, that with the slack at the goals, and that with all the slack."""
    solver = solver_context(rows)
    bound = SlackBound(solver)
    solver.run(bound, work)
    return bound.potentials.pushes_without_slack, bound.settled, bound.proved()


def test_a_box_that_must_step_aside_costs_two_pushes():
    rows = ["#########", "#       #", "#@$$  ..#", "#       #", "#       #", "#########"]
    assert bounds(rows) == (8, 8, 10)
    assert Model(rows).fewest_pushes == 10


def test_the_bound_is_never_above_the_minimum(models):
    gains = 0
    for model in models:
        matching, _, bound = bounds(model.rows)
        if model.fewest_pushes is not None:
            assert bound <= model.fewest_pushes, model
            gains += bound > matching
    assert gains > 1, "detours must raise some bounds, or this shows nothing"


@pytest.mark.parametrize("count", [60, pytest.param(3000, marks=pytest.mark.slow)])
def test_the_bound_holds_on_larger_boards_too(count):
    for seed in range(count):
        rows = generate(seed, 10, 9, 5, 2).rows
        solver = solver_context(rows)
        exact = FewestPushes(solver.forward, solver.backward)
        exact.start()
        solver.run(exact, UNTIL_FINISHED)
        assert bounds(rows)[-1] <= len(exact.solution()), seed


def test_the_slack_of_both_ends_adds_up_to_a_best_known_solution(collection):
    assert bounds(collection("suite/XSokoban.xsb")[86]) == (122, 126, 134)


@pytest.mark.parametrize("work", [200_000, pytest.param(5_000_000, marks=pytest.mark.slow)])
def test_no_bound_is_above_a_published_optimum(collection, reference, work):
    boards = {}
    for known in reference("optimal_solutions.csv"):
        if known["file"] not in boards:
            boards[known["file"]] = collection(f"suite/{known['file']}")
        rows = boards[known["file"]][int(known["level"])]
        assert bounds(rows, work)[-1] <= int(known["pushes"]), known
