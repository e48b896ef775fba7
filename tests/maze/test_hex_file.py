import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from batch.maze import hex_file
from batch.maze.check import check_maze
from batch.maze.hex_file import (
    MalformedMazeError,
    format_maze,
    from_one_line,
    on_one_line,
    parse_maze,
    read_maze_text,
)
from batch.maze.maze import Maze

GRID = "d53\nd56\n"
TEXT = GRID + "\n0,0\n0,1\nEESWW\n"
MAZE = Maze(3, 2, bytes([13, 5, 3, 13, 5, 6]), (0, 0), (0, 1), "EESWW")


def test_writes_the_assignments_format():
    assert format_maze(MAZE) == TEXT


@pytest.mark.parametrize(
    "footer",
    [
        "\n0,0\n0,1\nEESWW",
        "\n\n0, 0\n\n0, 1\n\nEESWW\n\n",
        "\n(0, 0)\n(0,1)\nEESWW\n",
        "\n0 0\n0 1\nEESWW\n",
        "\nENTRY=0,0\nEXIT=0,1\nPATH=EESWW\n",
        "\nEXIT=0,1\nENTRY=0,0\nPATH=EESWW\n",
        "Entry: (0, 0)\nExit: (0, 1)\nEESWW",
        "0,0\n0,1\nEESWW",
        "\nEntry: ['0', '0']\nEXIT: ['0', '1']\nThe shortest path: EESWW\n",
        "\nentry 0,0\nexit 0,1\nThe shortest path is EESWW\n",
        "\n0,0\n0,1\nThe shortest path:\nEES\nWW\n",
        "\n0,0  # entry (x,y): top\n0,1  # exit\nEESWW  # path: short\n",
        "\n# ends\n0,0\n0,1\n['E', 'E', 'S', 'W', 'W']\n",
        "\n0,0\n0,1\ne e s w w\n",
    ],
)
def test_reads_every_spelling_of_the_footer(footer):
    assert parse_maze(GRID + footer) == MAZE


@pytest.mark.parametrize(
    ("footer", "parts"),
    [
        ("", (None, None, None)),
        ("\n0,0\n0,1\n", ((0, 0), (0, 1), None)),
        ("\n0,0\nEESWW\n", ((0, 0), None, "EESWW")),
        ("\nExit: 0,1\n", (None, (0, 1), None)),
        ("\n0,0\n0,1\npath: none found\n", ((0, 0), (0, 1), "none found")),
    ],
)
def test_reads_what_there_is_of_a_short_footer(footer, parts):
    maze = parse_maze(GRID + footer)
    assert (maze.entry, maze.exit, maze.path) == parts


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", " \t\n", "\u00a0\n"])
def test_reads_a_file_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "maze.txt"
    path.write_bytes(TEXT.upper().replace("\n", line_end).encode(encoding))
    assert parse_maze(read_maze_text(path)) == MAZE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "line 1: the file is empty"),
        ("d53\nd5\n", "line 2: the row has 2 cells, but the first has 3"),
        ("\nd53\ndg6\n", "line 3: 'g' in column 2 is not a hex digit"),
        ("9 3\nc 6\n", "line 1: ' ' in column 2"),
        pytest.param("f" * 2001, "line 1: the row has 2001 cells, and the limit", id="wide"),
        pytest.param("f\n" * 2001, "line 2001: the grid has more than 2000 rows", id="tall"),
    ],
)
def test_names_the_line_and_cause_of_a_malformed_file(text, cause):
    with pytest.raises(MalformedMazeError, match=cause):
        parse_maze(text)


def test_refuses_a_file_past_the_limit_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(hex_file, "MAX_FILE_BYTES", 10)
    (tmp_path / "maze.txt").write_text(TEXT)
    with pytest.raises(MalformedMazeError, match="larger than any"):
        read_maze_text(tmp_path / "maze.txt")


@given(st.text())
def test_any_text_survives_a_csv_cell(text):
    assert on_one_line(text).isprintable()
    assert from_one_line(on_one_line(text)) == text


@settings(deadline=None)
@given(
    st.lists(st.text("0123456789abcdefF", min_size=3, max_size=3), min_size=1, max_size=4),
    st.lists(st.text("012-, :=()#NESWexit\x00", max_size=8), max_size=4),
)
def test_any_grid_and_footer_get_a_verdict(rows, footer):
    maze = parse_maze("\n".join([*rows, "", *footer]))
    assert (maze.width, maze.height) == (3, len(rows))
    assert check_maze(maze).loops >= 0
