"""The states, work and moves over a fixed set of levels.

A refactoring must leave them alone. A change to the search comes with new ones, and with a run of
`tox -e bench -- duel` that shows it to be no worse.
"""

import pytest

from batch.sokoban.solving import load_solver, run_solver
from tests.sokoban.generator.pulling import generate
from tests.sokoban.solver.model import new_meter

SIGNATURES = {
    "auto": ((16, 13, 14), (69191, 54880667, 3138)),
    "optimal-pushes": ((11, 10, 5), (2772, 2807589, 877)),
    "optimal-moves": ((10, 9, 4), (116339, 42655364, 625)),
}


@pytest.mark.parametrize("solver", SIGNATURES)
def test_the_signature(solver):
    size, expected = SIGNATURES[solver]
    states = work = moves = 0
    for seed in range(10):
        meter = new_meter()
        moves += len(run_solver(generate(seed, *size).rows, load_solver(solver), meter).solution)
        states += meter.states
        work += meter.work
    assert (states, work, moves) == expected
