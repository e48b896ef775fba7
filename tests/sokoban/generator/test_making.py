import hashlib

import pytest

from batch.sokoban.generator.designs import draw_design
from batch.sokoban.generator.making import fulfils, make_level
from batch.sokoban.generator.proving import Prover
from batch.sokoban.generator.rooms import StableRandom
from batch.sokoban.generator.spec import LevelSpec, Range
from batch.sokoban.level import Level
from batch.sokoban.rules import Position, count_pushes, replay_fault
from batch.sokoban.solving import solve
from tests.sokoban.solver.model import Model


@pytest.mark.parametrize(
    "spec",
    [
        LevelSpec(7, 6, 2, pushes=Range(6, 9)),
        LevelSpec(6, 7, 3, pushes=Range(2, 2)),
        LevelSpec(7, 7, 2, moves=Range(25, 30)),
        LevelSpec(7, 7, 2, pushes=Range(5, 6), moves=Range(20)),
        LevelSpec(7, 7, 2, pushes=Range(12), hardest=0.01),
        LevelSpec(9, 3, 1, moves=Range(3, 4)),
    ],
)
def test_brute_force_finds_the_counts_in_their_ranges(spec):
    for draw in range(8):
        made = make_level(spec, 1, draw)
        level, model = Level.from_rows(made.rows()), Model(made.rows())
        assert fulfils(made, spec)
        assert not level.defects
        assert (level.width, level.height, level.boxes) == (spec.width, spec.height, spec.boxes)
        if spec.pushes:
            assert model.fewest_pushes == count_pushes(made.pushes_solution)
            assert spec.pushes.least <= model.fewest_pushes <= spec.pushes.most
            assert replay_fault(level.rows, made.pushes_solution) is None
        if spec.moves:
            assert model.fewest_moves == len(made.moves_solution)
            assert spec.moves.least <= model.fewest_moves <= spec.moves.most
            assert replay_fault(level.rows, made.moves_solution) is None


@pytest.mark.parametrize("measure", ["pushes", "moves"])
def test_a_search_that_drops_positions_still_proves_its_costs(measure):
    spec = LevelSpec(8, 8, 3, **{measure: Range()})
    length = count_pushes if measure == "pushes" else len
    narrowed = 0
    for seed in range(60):
        rng = StableRandom(seed)
        design = draw_design(rng, spec)
        level = Prover(rng).best_level(design, spec, breadth=1 + seed % 12)
        if level:
            assert level.score.cost == length(solve(level.rows(), f"optimal-{measure}").solution)
            narrowed += level.score != Prover(rng).best_level(design, spec, breadth=10**6).score
    assert narrowed > 10


def test_the_levels_of_a_range_spread_over_it():
    spec = LevelSpec(pushes=Range(8, 15))
    assert {make_level(spec, 1, draw).score.cost for draw in range(60)} == set(range(8, 16))


def test_a_hardest_level_uses_all_its_floor_and_moves_every_box():
    spec = LevelSpec(8, 8, 3, hardest=0.04)
    for draw in range(5):
        made = make_level(spec, 1, draw)
        start = position = Position.from_rows(made.rows())
        used, unmoved = {start.player, *start.boxes}, start.boxes
        for letter in made.pushes_solution:
            position = position.step(letter)
            used, unmoved = {*used, position.player, *position.boxes}, unmoved & position.boxes
        assert (used, unmoved) == (start.floor, set())


def test_hardest_is_harder_than_a_plain_draw():
    def total(spec):
        return sum(make_level(spec, 1, draw).score.cost for draw in range(5))

    assert total(LevelSpec(9, 9, 2, hardest=0.05)) > 1.5 * total(LevelSpec(9, 9, 2))


@pytest.mark.parametrize(
    ("spec", "digest"),
    [
        (LevelSpec(pushes=Range(17)), "07a31e4a0e68"),
        (LevelSpec(8, 7, 2, pushes=Range(18, 24)), "dd5fd5143f83"),
        (LevelSpec(8, 8, 3, moves=Range(30, 40)), "b7a1f0f143da"),
        (LevelSpec(8, 8, 3, hardest=0.02), "355eae60f6a3"),
        (LevelSpec(14, 12, 8, pushes=Range(20, 30)), "a3f43b46ea13"),
    ],
)
def test_a_seed_keeps_its_meaning(spec, digest):
    """Users rebuild their data sets from a seed. A new digest is a break in that promise."""
    levels = [make_level(spec, 7, draw) for draw in range(1, 5)]
    text = repr([(level.rows(), level.pushes_solution, level.moves_solution) for level in levels])
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == digest
