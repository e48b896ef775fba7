import pytest

from batch.report.sokoban import listing

DASH = "\N{EN DASH}"


def test_one_run_is_counted_ranked_and_searched_for_duplicates(report, save, attempt):
    copy = attempt(2, collection="more.xsb", level=7)
    too_large = attempt(9, "invalid", level_id="", board="")
    save("results/run.csv", [attempt(2), attempt(6), attempt(3, "timeout"), too_large, copy])
    page = report()
    # PAR-2 leaves the invalid level out: (0.5 + 1.5 + 20 + 0.5) / 4.
    assert page.table("ranking") == [
        ["auto", "3 of 5", "3 solved 1 timeout 1 invalid", "5.62 s", "500 ms"]
    ]
    assert page.table("collections") == [
        ["halls.xsb", "2 of 4", "7.33 s"],
        ["more.xsb", "1 of 1", "500 ms"],
    ]
    assert "Slowest to solve halls.xsb #6 1.5 s, 7 moves " in page.text
    assert "fewest boxes first halls.xsb #3 1 box, timeout" in page.text
    assert "Duplicate boards halls.xsb #2 more.xsb #7 Levels" in page.text
    assert "Head to head" not in page.text


def test_runs_are_matched_by_board_and_compared_on_what_all_solved(report, save, attempt):
    old = save("old.csv", [attempt(1), attempt(2), attempt(3), attempt(4, "timeout")])
    moved = {"collection": "renamed.xsb", "level": 1}
    new = [attempt(4), attempt(3, "memory"), attempt(2, detours=1, **moved), attempt(1), attempt(5)]
    page = report(old, save("new.csv", new))
    assert page.table("matches") == [["auto (new)", "4", "2", "1", "1", "0", "1"]]
    assert page.table("common") == [
        ["auto (old)", "5", "3", "30", "15", "750 ms"],
        ["auto (new)", "7", "3", "30", "15", "750 ms"],
    ]
    assert "Solved by auto (new), not by auto (old): halls.xsb #4" in page.text
    assert "Compare with care" not in page.text


def test_different_limits_and_machines_get_a_warning(report, save, attempt):
    page = report(
        save("a.csv", [attempt(1, "timeout")]),
        save("b.csv", [attempt(1, "timeout")], timeout=0.5, machine={"processor": "Other"}),
        save("c.csv", [attempt(1, "timeout", seconds=3)], timeout=None),
        save("d.csv", [attempt(1, "error")], timeout=None),
    )
    assert "The time limits differ (a: 10 s; b: 0.5 s)." in page.text
    assert "The machines differ (a: Test, Linux" in page.text
    assert "memory limits" not in page.text
    assert "c has no readable run record" in page.text
    assert [row[3] for row in page.table("ranking")] == ["1 s", "6 s", "20 s", DASH]
    assert "No level was solved by every solver" in page.text


def test_runs_of_one_solver_on_different_boards_are_one_solver_run(report, save, attempt):
    page = report(save("a.csv", [attempt(1)]), save("b.csv", [attempt(2)]))
    assert [row[:2] for row in page.table("ranking")] == [["auto", "2 of 2"]]


def test_a_total_is_not_given_when_some_of_its_counts_are_unknown(report, save, attempt):
    mine = [attempt(1, solver="mine"), attempt(2, solver="mine", visited_states=None)]
    page = report(save("a.csv", [attempt(1), attempt(2), *mine]))
    assert [row[3] for row in page.table("common")] == ["30", DASH]


def test_a_large_run_keeps_its_totals_and_its_notable_rows(report, save, attempt, monkeypatch):
    monkeypatch.setattr(listing, "ALL_ROWS_UP_TO", 10)
    monkeypatch.setattr(listing, "NOTABLE_OF_EACH_KIND", 2)
    monkeypatch.setattr(listing, "SOLUTION_LETTERS", 100)
    page = report(
        save("a.csv", [attempt(n, "solved" if n != 5 else "wrong") for n in range(1, 41)])
    )
    assert page.table("ranking")[0][1] == "39 of 40"
    assert [row["level"] for row in page.listing] == [5, 35, 36, 37, 38, 39, 40]
    assert [row["level"] for row in page.listing if row["solution"]] == [35, 36]
    assert "Left out of this table: 33 of 40 rows" in page.text
    assert "Left out: 4 solutions" in page.text


def test_a_spoilt_board_or_solution_is_not_played(report, save, attempt):
    rows = [attempt(1, board="99999999#"), attempt(2, solution="rR"), attempt(3, solution="oops")]
    page = report(save("a.csv", rows))
    assert [row["solution"] for row in page.listing] == ["rR", None, None]
    assert '"boards":["",' in page.html


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "there is no results folder"),
        (["absent.csv"], "absent.csv: No such file"),
        (["a.csv", "--output", "a.csv"], "would take the place of a.csv"),
        (["a.csv", "--output", "."], "it is a folder"),
    ],
)
def test_a_mistake_exits_2_and_spoils_nothing(cli, save, attempt, arguments, message):
    path = save("a.csv", [attempt(1)])
    before = path.read_bytes()
    result = cli("report", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr
    assert path.read_bytes() == before
