from collections import Counter
from math import comb
from statistics import stdev

import pytest

from batch.maze.statistics import summarise, upper_bound


def test_summary():
    values = [3, 3, 4, 9, 9, 9]
    assert summarise(Counter(values)) == pytest.approx((37 / 6, stdev(values), 3, 9))
    assert summarise(Counter([5])) == (5, None, 5, 5)


@pytest.mark.parametrize("trials", [1, 1000, 10**6, 10**9])
def test_bound_with_no_event_has_a_closed_form(trials):
    assert upper_bound(0, trials) == pytest.approx(1 - 0.05 ** (1 / trials), rel=1e-5)


@pytest.mark.parametrize(("events", "trials"), [(1, 2), (1, 1000), (7, 40), (39, 40), (150, 300)])
def test_at_the_bound_so_few_events_have_a_chance_of_five_percent(events, trials):
    p = upper_bound(events, trials)
    chance = sum(comb(trials, k) * p**k * (1 - p) ** (trials - k) for k in range(events + 1))
    assert chance == pytest.approx(0.05)


def test_bound_for_many_events_is_the_normal_one():
    assert upper_bound(500_000, 10**6) == pytest.approx(0.5 + 1.645 * 0.0005, abs=1e-6)
    assert upper_bound(9, 9) == 1
