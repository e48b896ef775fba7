import csv
from dataclasses import replace

import pytest

from batch.maze.check import Thresholds, check_maze
from batch.maze.hex_file import MalformedMazeError, parse_maze, read_maze_text
from batch.maze.maze import generate
from batch.maze.spec import MazeSpec
from batch.records.maze_rows import Mode, Verdict

ANALYZER_VERDICTS = {
    "PERFECT maze": Verdict.PERFECT,
    "Pac-Man-USABLE": Verdict.PAC_MAN,
    "Not Pac-Man-ready": Verdict.NOT_PAC_MAN,
    "INCOHERENT walls": Verdict.INCOHERENT,
    "DEGENERATE": Verdict.DEGENERATE,
}
LADDER = "913/c46//0,0/2,1/EES"


def check(lines, **thresholds):
    return check_maze(parse_maze(lines.replace("/", "\n")), Thresholds(**thresholds))


def test_agrees_with_the_official_analyzer(shared):
    folder = shared / "mazes" / "real"
    with (folder / "analyzer.csv").open() as file:
        readable = [row for row in csv.DictReader(file) if row["exit_code"] == "0"]
    assert len(readable) == 29
    for row in readable:
        maze = parse_maze(read_maze_text(folder / row["file"]))
        findings = check_maze(maze)
        ours = {
            "width": maze.width,
            "height": maze.height,
            "loops": findings.loops,
            "real_dead_ends": len(findings.real_dead_ends),
            "enclosed_dead_ends": len(findings.enclosed_dead_ends),
        }
        assert ours == {column: int(row[column]) for column in ours}, row["file"]
        assert findings.verdict is ANALYZER_VERDICTS[row["verdict"]], row["file"]


def test_reads_a_real_footer_that_the_analyzer_cannot_but_not_ragged_rows(shared):
    folder = shared / "mazes" / "real"
    assert parse_maze(read_maze_text(folder / "maze_23.txt")).entry == (5, 2)
    with pytest.raises(MalformedMazeError, match="line 7"):
        parse_maze(read_maze_text(folder / "maze_42.txt"))


def test_a_sound_board_without_dead_ends_earns_the_bonus():
    findings = check(LADDER)
    assert (findings.verdict, findings.loops, findings.path_length) == (Verdict.PAC_MAN, 2, 3)
    assert findings.bonus


@pytest.mark.parametrize(
    ("lines", "verdict", "problems"),
    [
        ("d53/d56//0,0/0,1/EESWW", "perfect", ""),
        ("933/c46//0,0/2,1/SEE", "incoherent", "neighbours disagree about a wall at 1,0 2,0"),
        ("d57/d57//0,0/2,0/EE", "disconnected", "unreachable corridors at 0,1 1,1 2,1"),
        ("953/c56//0,0/2,1/EES", "not-pac-man", "too few loops: 1, where 2 are needed"),
        ("913f/c46f//0,0/2,1/EES", "not-pac-man", "a corner is closed at 3,0 3,1"),
        ("813/c46//0,0/2,1/EES", "pac-man", "hole in the border at 0,0"),
        ("913/802/c46//0,0/2,2/EESS", "pac-man", "open 3x3 area centred on 1,1"),
        ("913/c46//0,0/2,1", "pac-man", "the footer gives no path"),
        ("913/c46//0,0/2,1/EE", "pac-man", "the path ends at 2,0, not at the exit 2,1"),
        ("913/c46//0,0/2,1/EEE", "pac-man", "step 3 of the path leaves the grid: E from 2,0"),
        ("913/c46//0,0/2,1/EEX", "pac-man", "step 3 of the path is 'X', not N, E, S or W"),
        ("913/c46//0,0/2,1/SENES", "pac-man", "the path has 5 steps, but the shortest has 3"),
        ("d53/d56//0,0/0,1/S", "perfect", "step 1 of the path goes through a wall: S from 0,0"),
        ("913/c46//3,0/2,1/EES", "pac-man", "the entry 3,0 is outside the grid"),
        (
            "913/c46//0,0/0,1/E",
            "pac-man",
            "the path ends at 1,0, not at the exit 0,1 (it fits if the footer means y,x)",
        ),
        (
            "913/c46//0,0/0,0/",
            "pac-man",
            "the entry and the exit are the same cell, 0,0; the footer gives no path",
        ),
        (
            "fd7//0,0/2,0/",
            "degenerate",
            "no passage leads from the first cell; the entry is on a fully closed cell, 0,0; "
            "the footer gives no path",
        ),
        (
            "d7d7//0,0/3,0/",
            "disconnected",
            "unreachable corridors at 2,0 3,0; no way leads from the entry to the exit 3,0; "
            "the footer gives no path",
        ),
    ],
)
def test_names_each_fault_and_its_cells(lines, verdict, problems):
    findings = check(lines)
    assert (findings.verdict, findings.describe_problems()) == (verdict, problems)
    assert not findings.bonus


def test_an_endless_path_is_not_walked_to_its_end():
    problems = check("913/c46//0,0/2,1/" + "EW" * 10**5).describe_problems()
    assert problems == "the path has far more steps than the maze has cells"


def test_a_closed_centre_is_a_fault_only_when_every_middle_cell_is_closed():
    assert (
        check("91513/82f82/c4546//0,0/1,0/E").describe_problems() == "the centre is closed at 2,1"
    )
    assert check("9513/af82/c546//0,0/1,0/E").bonus


def test_the_42_may_have_any_shape_but_must_be_there_when_it_fits():
    def snake(width, height):
        maze = generate(MazeSpec.of(width, 1), mode=Mode.PERFECT)
        return replace(maze, height=height, walls=maze.walls * height)

    assert "the 42 is missing" in check_maze(snake(9, 7)).describe_problems()
    assert "42" not in check_maze(snake(9, 6)).describe_problems()
    one_closed = replace(snake(9, 7), walls=snake(9, 7).walls[:-1] + b"\x0f")
    assert "42" not in check_maze(one_closed).describe_problems()


def test_thresholds_move_the_verdict_but_a_dead_end_always_costs_the_bonus():
    one_dead_end = "9113/c46e//0,0/1,0/E"
    assert check(one_dead_end).real_dead_ends == [(3, 1)]
    assert (check(one_dead_end).verdict, check(one_dead_end).bonus) == (Verdict.PAC_MAN, False)
    assert check(one_dead_end, max_dead_ends=0).verdict is Verdict.NOT_PAC_MAN
    assert check(LADDER, min_loops=3).verdict is Verdict.NOT_PAC_MAN


def test_without_an_entry_the_largest_part_is_measured():
    assert check("d7d57").real_dead_ends == [(2, 0)]
    assert check("d7d7").real_dead_ends == [(1, 0)]
