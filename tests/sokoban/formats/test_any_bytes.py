"""Any bytes give levels or a clear error."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sokoban.formats.properties import check_any_bytes
from tests.sokoban.formats.seeds import SEEDS

seeded = settings(derandomize=True, deadline=None, max_examples=200)


@seeded
@given(st.binary() | st.text("##  $.*@+-_pb|()23\n\n\t>;X").map(str.encode))
def test_made_up_files(data):
    check_any_bytes(data)


@pytest.mark.parametrize("seed", range(len(SEEDS)))
def test_damaged_files(seed):
    dice = random.Random(seed)
    for _ in range(400):
        data = bytearray(SEEDS[seed])
        for _ in range(dice.randint(1, 3)):
            at = dice.randrange(len(data))
            data[at : at + dice.choice([0, 1, 1, 1, 5])] = [dice.choice([*b"#\n 9|", at * 7 % 256])]
        check_any_bytes(bytes(data))
