"""Each strategy alone, with no exact search before it, against brute force."""

import pytest

from batch.sokoban.generator import generate
from batch.sokoban.rules import replay_fault
from batch.sokoban.solver.moves.walks import to_lurd
from batch.sokoban.solver.strategies.lineup import LINEUP, assemble
from batch.sokoban.solver.strategies.thrift import assemble_thrifty
from batch.sokoban.solver.workshop import UNTIL_FINISHED
from tests.sokoban.solver.model import workshop


def lurd_by(names, rows):
    shop = workshop(rows)
    portfolio = assemble(shop, names)
    shop.run(portfolio, UNTIL_FINISHED)
    return to_lurd(shop.board, portfolio.solution()) if portfolio.has_solution() else None


@pytest.mark.parametrize("name", LINEUP)
def test_a_strategy_is_complete(models, name):
    verdicts = set()
    for model in models:
        lurd = lurd_by([name], model.rows)
        assert (lurd is None) == (model.fewest_pushes is None), model
        assert lurd is None or replay_fault(model.rows, lurd) is None, model
        verdicts.add(lurd is None)
    assert verdicts == {False, True}


@pytest.mark.parametrize("name", LINEUP)
def test_a_strategy_solves_levels_that_are_beyond_brute_force(name):
    for seed in range(6):
        rows = generate(seed, 12, 11, 7, 2).rows
        assert replay_fault(rows, lurd_by([name], rows)) is None


def test_a_thrifty_search_keeps_to_its_budget(models):
    found = 0
    for model in models:
        for slack in (-2, 0) if model.fewest_pushes else ():
            shop = workshop(model.rows)
            portfolio = assemble_thrifty(shop, model.fewest_pushes + slack)
            shop.run(portfolio, UNTIL_FINISHED)
            if portfolio.has_solution():
                assert (slack, len(portfolio.solution())) == (0, model.fewest_pushes), model
                found += 1
    assert found > len(models) // 3
