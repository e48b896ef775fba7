from random import Random

import pytest
from librt.vecs import vec
from mypy_extensions import i32

from batch.maze.core.mersenne_twister import MersenneTwister


@pytest.mark.parametrize(
    "seed", [0, 1, -7, 2**32 - 1, 2**32, 2**64 + 1, 10**30, pytest.param(7**8000, id="long")]
)
def test_gives_pythons_words_across_twists(seed):
    ours, pythons = MersenneTwister(seed), Random(seed)
    assert [ours.word() for _ in range(1300)] == [pythons.getrandbits(32) for _ in range(1300)]


def test_draws_as_python_does_even_below_one():
    ours, pythons = MersenneTwister(3), Random(3)
    limits = [1, 2, 3, 4, 255, 256, 257, 65_536, 8_000_000] * 20
    assert list(map(ours.below, limits)) == list(map(pythons.randrange, limits))


@pytest.mark.parametrize("count", [0, 1, 2, 300])
def test_shuffles_only_the_first_items_as_python_does(count):
    items, expected = vec[i32](range(count + 2)), list(range(count))
    MersenneTwister(5).shuffle(items, count)
    Random(5).shuffle(expected)
    assert list(items) == [*expected, count, count + 1]


def test_seeding_again_forgets_everything():
    twister = MersenneTwister(9)
    twister.word()
    twister.seed(4)
    assert twister.word() == Random(4).getrandbits(32)
