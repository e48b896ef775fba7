"""The Mersenne Twister, seeded and drawn from exactly as CPython's `random.Random` is.

A seed therefore gives the maze that a plain Python generator gets from `choice` and `shuffle`.
The constants are those of MT19937. No product reaches 2**63, so the arithmetic is the same
compiled and interpreted.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from batch.maze.core.sides import count_sides, nth_side

WORDS: Final = 624
LAG: Final = 397
WORD_MASK: Final = 0xFFFFFFFF


def _initial_state() -> vec[i64]:
    """The state that every seed is mixed into."""
    word: i64 = 19650218
    state = vec[i64]([word])
    for index in range(1, i64(WORDS)):
        word = (1812433253 * (word ^ word >> 30) + index) & WORD_MASK
        state = append(state, word)
    return state


_INITIAL_STATE: Final = _initial_state()
_BIT_LENGTHS: Final = vec[i64]([n.bit_length() for n in range(256)])


def _split_into_words(number: int) -> vec[i64]:
    words = vec[i64]([number & WORD_MASK])
    while number > WORD_MASK:
        number >>= 32
        words = append(words, number & WORD_MASK)
    return words


def _bit_length(number: i64) -> i64:
    length: i64 = 0
    while number > 255:
        number >>= 8
        length += 8
    return length + _BIT_LENGTHS[number]


def _twisted(word: i64, following: i64, lagged: i64) -> i64:
    joined = word & 0x80000000 | following & 0x7FFFFFFF
    return lagged ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF


class MersenneTwister:
    def __init__(self, seed: int) -> None:
        self._state = _initial_state()
        self._used: i64 = WORDS
        self.seed(seed)

    def seed(self, seed: int) -> None:
        """Start again. As in Python, any integer will do and its sign is dropped."""
        key = _split_into_words(abs(seed))
        state, initial = self._state, _INITIAL_STATE
        for slot in range(i64(WORDS)):
            state[slot] = initial[slot]

        word = state[0]
        index: i64 = 1
        part: i64 = 0
        # A loop variable named `_` would be made into a Python object on every turn.
        for _step in range(max(i64(WORDS), len(key))):
            word = ((state[index] ^ (word ^ word >> 30) * 1664525) + key[part] + part) & WORD_MASK
            state[index] = word
            index = index + 1 if index + 1 < WORDS else i64(1)
            part = part + 1 if part + 1 < len(key) else i64(0)
        for _step in range(i64(WORDS - 1)):
            word = ((state[index] ^ (word ^ word >> 30) * 1566083941) - index) & WORD_MASK
            state[index] = word
            index = index + 1 if index + 1 < WORDS else i64(1)
        state[0] = 0x80000000
        self._used = WORDS

    def word(self) -> i64:
        """The next 32 random bits."""
        if self._used == WORDS:
            self._twist()
        word = self._state[self._used]
        self._used += 1
        word ^= word >> 11
        word ^= word << 7 & 0x9D2C5680
        word ^= word << 15 & 0xEFC60000
        return word ^ word >> 18

    def below(self, limit: i64) -> i64:
        """A number from 0 to `limit` - 1. Like Python, it draws even when `limit` is 1."""
        spare_bits = 32 - _bit_length(limit)
        while True:
            number = self.word() >> spare_bits
            if number < limit:
                return number

    def choose_side(self, mask: i64) -> i64:
        """Python's `choice` among the sides in `mask`."""
        return nth_side(mask, self.below(count_sides(mask)))

    def shuffle(self, items: vec[i32], count: i64) -> None:
        """Python's `shuffle` of the first `count` items."""
        while count > 1:
            other = self.below(count)
            count -= 1
            items[count], items[other] = items[other], items[count]

    def _twist(self) -> None:
        state = self._state
        for index in range(i64(WORDS - 1)):
            lagged = index + LAG if index + LAG < WORDS else index + LAG - WORDS
            state[index] = _twisted(state[index], state[index + 1], state[lagged])
        state[WORDS - 1] = _twisted(state[WORDS - 1], state[0], state[LAG - 1])
        self._used = 0
