"""Statistics of counted values, which need no more memory for a million mazes than for ten."""

from collections import Counter
from math import exp, lgamma, log, log1p, sqrt
from typing import NamedTuple


class Summary(NamedTuple):
    mean: float
    std: float | None  # of the sample, as pandas gives it; None for a single value
    min: int
    max: int


def summarise(frequencies: Counter[int]) -> Summary:
    size = frequencies.total()
    total = sum(value * times for value, times in frequencies.items())
    squares = sum(value * value * times for value, times in frequencies.items())
    std = sqrt((size * squares - total * total) / (size * (size - 1))) if size > 1 else None
    return Summary(
        round(total / size, 6),
        None if std is None else round(std, 6),
        min(frequencies),
        max(frequencies),
    )


def upper_bound(events: int, trials: int, confidence: float = 0.95) -> float:
    """The one-sided Clopper-Pearson bound: a likelier event would rarely be seen so seldom."""
    if events == trials:
        return 1.0
    low, high = events / trials, 1.0
    while high - low > high * 1e-10:
        middle = (low + high) / 2
        if _chance_of_at_most(events, trials, middle) > 1 - confidence:
            low = middle
        else:
            high = middle
    return high


def _chance_of_at_most(events: int, trials: int, chance: float) -> float:
    """The binomial sum, for `chance` above events/trials, where its terms only shrink."""
    ways = lgamma(trials + 1) - lgamma(events + 1) - lgamma(trials - events + 1)
    term = exp(ways + events * log(chance) + (trials - events) * log1p(-chance))
    total = 0.0
    for count in range(events, -1, -1):
        total += term
        term *= count * (1 - chance) / ((trials - count + 1) * chance)
        if term <= total * 1e-15:
            break
    return total
