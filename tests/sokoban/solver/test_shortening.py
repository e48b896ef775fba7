import pytest
from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.generator import generate
from batch.sokoban.rules import replay_fault
from batch.sokoban.solver.model.move import pack_move
from batch.sokoban.solver.model.walks import to_lurd
from batch.sokoban.solver.shortening.loops import without_loops
from batch.sokoban.solver.shortening.shortener import Shortener
from batch.sokoban.solving import solve
from tests.sokoban.solver.model import Model, count_pushes, solver_context

PLENTY = 10**9


def pushes_of(rows, lurd):
    assert replay_fault(rows, lurd) is None
    model, pushes = Model(rows), []
    player = model.player
    for letter in lurd:
        heading = "urdl".index(letter.lower())
        player += model.steps[heading]
        if letter.isupper():
            pushes.append(pack_move(player, player + model.steps[heading], heading ^ 2))
    return vec[i64](pushes)


def shortened(rows, lurd, work=PLENTY):
    solver = solver_context(rows)
    shortener = Shortener(solver, pushes_of(rows, lurd))
    shortener.cut_pushes(work)
    shortener.cut_moves(work)
    return to_lurd(solver.board, shortener.pushes())


def test_a_loop_is_cut_out():
    rows = ["#######", "#     #", "#@$ . #", "#######"]
    solver = solver_context(rows)
    pushes = pushes_of(rows, "RurrdLulldRR")
    assert to_lurd(solver.board, without_loops(solver.forward, pushes)) == "RR"


def test_pushes_are_reordered_to_save_walking():
    rows = ["#######", "#@$  .#", "#     #", "# $  .#", "#######"]
    to_and_fro = "R" + "dldR" + "uuR" + "dldR" + "uuR" + "dldR"
    assert len(shortened(rows, to_and_fro)) == len("RRR" + "dllld" + "RRR")


@pytest.mark.parametrize("work", [0, 20_000, 200_000, PLENTY])
def test_any_budget_leaves_a_solution_that_is_no_longer(work):
    for seed in range(12):
        rows, lurd = generate(seed, 11, 10, 6, 1)
        short = shortened(rows, lurd, work)
        assert replay_fault(rows, short) is None
        assert (count_pushes(short), len(short)) <= (count_pushes(lurd), len(lurd))


def test_the_rambles_of_backtracking_shrink_to_near_the_minimum(models):
    before = after = least = 0
    for model in models:
        if model.fewest_pushes:
            ramble = solve(model.rows, "backtracking").solution
            short = shortened(model.rows, ramble)
            assert replay_fault(model.rows, short) is None, model
            before += count_pushes(ramble)
            after += count_pushes(short)
            least += model.fewest_pushes
    assert after < 1.03 * least < before
