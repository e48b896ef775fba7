"""Packed arrays of integers, and the bits inside them."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

NONE: Final = -1
INFINITE: Final = 1 << 24
# The sign bit is left alone, so that compiled and interpreted arithmetic agree.
WORD_BITS: Final = 63


def filled(length: i64, value: i64) -> vec[i64]:
    return vec[i64]([value] * length)


def bit(index: i64) -> i64:
    one: i64 = 1
    return one << index


def copied(items: vec[i64]) -> vec[i64]:
    return items[:]


def reversed_copy(items: vec[i64]) -> vec[i64]:
    return vec[i64]([items[len(items) - 1 - index] for index in range(len(items))])


def nth_lowest(values: vec[i64], count: i64, rank: i64) -> i64:
    """Among the first `count` values; the lowest has rank 1."""
    lowest = filled(rank, 1 << 62)
    for index in range(count):
        place = rank - 1
        if values[index] < lowest[place]:
            while place and lowest[place - 1] > values[index]:
                lowest[place] = lowest[place - 1]
                place -= 1
            lowest[place] = values[index]
    return lowest[rank - 1]


def _powers_of_two_by_remainder() -> vec[i64]:
    exponents = filled(67, 0)
    for exponent in range(WORD_BITS):
        exponents[bit(exponent) % 67] = exponent
    return exponents


# Powers of two below 2**66 all leave different remainders when divided by 67.
_EXPONENTS: Final = _powers_of_two_by_remainder()


def lowest_bit(word: i64) -> i64:
    """The index of the lowest bit that is set."""
    return _EXPONENTS[(word & -word) % 67]
