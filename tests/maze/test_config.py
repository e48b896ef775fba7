from pathlib import Path

import pytest

from batch.files.errors import UserError
from batch.maze.config import parse_config, read_config
from batch.records.maze_rows import Mode


def config_of(text):
    return parse_config(text, Path("c.txt"))


@pytest.mark.parametrize(
    "text",
    [
        "ENTRY=3,4",
        "# where we start\n\n  entry = 3, 4  \n",
        "ENTRY=3,4# inline",
        'ENTRY="3,4"  # quoted',
        "Entry=(3, 4)",
        "ENTRY=0,0\nENTRY=3,4",
        "ENTRY\u00a0=\u00a03,4",
    ],
)
def test_reads_every_spelling_of_a_line(text):
    assert config_of(text).point("ENTRY") == (3, 4)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_reads_a_file_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "c.txt").write_bytes("WIDTH=12\r\n# tamaño\r\n".encode(encoding))
    assert read_config(tmp_path / "c.txt").integer("WIDTH") == 12


@pytest.mark.parametrize(
    ("value", "mode"),
    [("True", Mode.PERFECT), ("tRue", Mode.PERFECT), ("1", Mode.PERFECT), ("FALSE", Mode.BRAIDED)],
)
def test_perfect(value, mode):
    assert config_of(f"PERFECT={value}").mode() is mode


@pytest.mark.parametrize(
    ("value", "seed", "notices"),
    [("0", 0, 0), ("-5", -5, 0), ("", None, 0), ("None", None, 0), ("abc", None, 1)],
)
def test_seed(value, seed, notices):
    said = []
    assert config_of(f"SEED={value}").seed("SEED", said.append) == seed
    assert len(said) == notices


@pytest.mark.parametrize(
    ("line", "algorithm", "notices"),
    [
        ("ALGO=DFS", "backtracker", 0),
        ("ALGORITHM=recursive_backtracker", "backtracker", 0),
        ("ALGORITHM=PRIM", "prim", 0),
        ("algorithm=wilsons", "wilson", 0),
        ("ALGORITHM=", None, 0),
        ("algo=eller", None, 1),
    ],
)
def test_algorithm(line, algorithm, notices):
    said = []
    assert config_of(line).algorithm(said.append) == algorithm
    assert len(said) == notices


@pytest.mark.parametrize("value", ["my#1.txt", "my#1.txt # a comment", "'my#1.txt'"])
def test_a_files_name_keeps_its_hash(value):
    assert config_of(f"OUTPUT_FILE={value}").output_file() == Path("my#1.txt")


@pytest.mark.parametrize(
    ("text", "ask", "cause"),
    [
        ("\nWIDTH 20", id, "c.txt, line 2: expected KEY=VALUE"),
        ("=20", id, "line 1: expected KEY=VALUE"),
        ("WIDTH=2.5", lambda c: c.integer("WIDTH"), "line 1: WIDTH must be a whole number"),
        ("EXIT=4", lambda c: c.point("EXIT"), "line 1: EXIT must be two whole numbers"),
        ("PERFECT=maybe", lambda c: c.mode(), "line 1: PERFECT must be True or False"),
        ("OUTPUT_FILE=", lambda c: c.output_file(), "line 1: OUTPUT_FILE must be a file's name"),
        ("WIDTH=5", lambda c: c.point("EXIT"), "c.txt: EXIT is missing; add it, or give --exit"),
    ],
)
def test_names_the_line_and_cause(text, ask, cause):
    with pytest.raises(UserError, match=cause):
        ask(config_of(text))
