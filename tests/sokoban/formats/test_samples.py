"""Real files from Sokoban programs, courses and data sets."""

import csv
import re

import pytest

from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.formats.reading import read_levels


@pytest.fixture
def read(shared):
    return lambda name: list(read_levels([shared / "levels" / name]))


def ids(levels):
    return [level.level_id for level in levels]


def test_each_sample_has_its_levels_and_its_invalid_ones(shared, read):
    with (shared / "levels/formats/expected.csv").open(encoding="utf-8") as file:
        expected = {row["file"]: (row["levels"], row["invalid"]) for row in csv.DictReader(file)}
    found = {}
    for name in expected:
        levels = read(f"formats/{name}")
        found[name] = (str(len(levels)), " ".join(str(x.number) for x in levels if x.defects))
    assert found == expected


@pytest.mark.parametrize(
    ("name", "count"),
    [("niveles.txt", 155), ("sample.xsb", 322), ("suite", 3218), ("boxoban", 2000)],
)
def test_collections_are_whole_and_valid(read, name, count):
    assert [level.defects for level in read(name)] == [()] * count


@pytest.mark.parametrize(
    "name",
    [
        "suite/Microban.xsb",
        "formats/Microban.txt",
        "formats/letters_Microban.txt",
        "formats/utf16_Microban.txt",
    ],
)
def test_microban_has_the_same_ids_in_every_format(read, name):
    assert ids(read(name)) == ids(read("niveles.txt"))


def test_other_collections_have_the_same_ids_in_every_format(read):
    assert set(ids(read("suite/SokHard.xsb"))) <= set(ids(read("formats/SokHard.slc")))
    assert set(ids(read("suite/SokEvo.xsb"))) == set(ids(read("formats/dash-floors_SokEvo.sok")))
    xsokoban = ids(read("suite/XSokoban.xsb"))
    assert ids(read("formats/yass-output.sok")) == xsokoban[:3]
    assert ids(read("formats/screens")) == [xsokoban[n - 1] for n in (1, 2, 3, 10, 11)]
    assert read("formats/rle-and-mixed_Parsing.sok")[6].level_id == xsokoban[0]


def test_titles(read):
    assert [level.title for level in read("boxoban/hard_000.txt")] == list(map(str, range(1000)))
    assert [level.title for level in read("formats/dash-floors_SokEvo.sok")] == [
        f"Level {number}" for number in range(1, 108)
    ]
    solved = read("formats/solutions_Original_and_Extra.sok")
    assert all(re.fullmatch(r"(Level|Extra) \d+a?", level.title) for level in solved)


def test_each_dialect_has_the_levels_of_its_twin(shared, read):
    folder = shared / "levels/dialects"
    with (folder / "expected.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert rows
    for row in rows:
        options = ReadOptions(row["symbols"] or None)
        levels = list(read_levels([folder / row["file"]], options=options))
        twins = read(f"dialects/{row['twin']}")
        assert (len(levels), ids(levels)) == (int(row["levels"]), ids(twins)), row["file"]
        if row["same_titles"]:
            assert [level.title for level in levels] == [twin.title for twin in twins]
