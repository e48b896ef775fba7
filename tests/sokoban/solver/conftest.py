import csv

import pytest

from batch.sokoban.formats.reading import read_levels
from tests.sokoban.solver.model import random_models


@pytest.fixture(scope="session", params=[240, pytest.param(6000, marks=pytest.mark.slow)])
def models(request):
    return random_models(request.param)


@pytest.fixture(scope="session")
def reference(shared):
    def read(name):
        with (shared / "reference" / name).open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return read


@pytest.fixture(scope="session")
def collection(shared):
    """The boards of an outside collection, by their position in it."""

    def read(name):
        return dict(enumerate((level.rows for level in read_levels([shared / "levels" / name])), 1))

    return read
