import json
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

from batch import api
from batch.commands.app import build_app
from batch.jobs.sokoban.verify.job import VerifyJob, VerifyRequest
from batch.records.status import Status
from batch.records.verify_rows import STEP_TABLE, VERIFY_TABLE
from batch.runner.job import Failure

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ROOM = "######\n#    #\n#@$. #\n#    #\n######"
REPORT, STEPS = Path("results/verify.csv"), Path("results/verify.steps.csv")


def write_attempts(*attempts, board=ROOM):
    with Path("answers.jsonl").open("a") as file:
        file.writelines(json.dumps({"board": board, "moves": moves}) + "\n" for moves in attempts)


def verify(*options, path="answers.jsonl"):
    arguments = ["verify", str(path), "--workers", "1", *options]
    result = CliRunner().invoke(build_app(arguments), arguments, catch_exceptions=False)
    return result, list(VERIFY_TABLE.read(REPORT)) if REPORT.exists() else None


def test_each_attempt_gets_its_status_and_labels():
    write_attempts("Up, Down, Right", ["u", "r"], "urDl", "uur", "rr", "012")
    write_attempts("r", board="#####\n#@$ #\n#####")
    result, rows = verify()
    assert result.exit_code == 0
    assert [(r.status, r.illegal_move, r.fatal_move, r.solvable, r.moves_left) for r in rows] == [
        ("solved", None, None, True, 0),
        ("unfinished", None, None, True, 3),
        ("unfinished", None, 3, False, None),
        ("illegal", 2, None, True, 2),
        ("unfinished", None, 2, False, None),
        ("unreadable", None, None, None, None),
        ("invalid", None, None, None, None),
    ]
    solved = rows[0]
    assert (solved.solution, solved.pushes, solved.boxes_on_goals) == ("udR", 1, 1)
    assert (solved.excess_moves, solved.excess_pushes) == (2, 0)
    assert "already solved after move 1" in rows[4].detail
    assert "line 6: digits need their directions" in " ".join(result.stderr.split())
    assert max(map(len, result.stdout.splitlines())) <= 80


def test_an_agents_digits_and_blocked_steps_are_read_when_asked():
    write_attempts([3, 1])
    options = ["--actions", "0123=urdl", "--require-solved", "--timeout", "0"]
    result, (row,) = verify(*options)
    assert (result.exit_code, row.status) == (1, "illegal")
    result, (row,) = verify(*options, "--blocked", "ignore")
    assert (result.exit_code, row.solution, row.ignored_moves) == (0, "lR", 1)


def test_a_no_op_keeps_its_number_in_every_table_and_is_read_back():
    write_attempts([0, 4, 0, 4], [0, 4], [0, 3])
    _, rows = verify("--actions", "01234=_udlr", "--per-step")
    expected = [("_R_R", 2, None, 4), ("_R", 1, None, None), ("_l", 1, 2, None)]
    assert [(r.solution, r.ignored_moves, r.illegal_move, r.fatal_move) for r in rows] == expected
    steps = [(step.letter, step.moves_left) for step in STEP_TABLE.read(STEPS) if step.row == 1]
    assert steps == [("_", 1), ("R", 0), ("_", 0), ("R", None)]
    _, again = verify(path=REPORT.rename("first.csv"))
    assert [row.solution for row in again] == [row.solution for row in rows]
    with pytest.warns(UserWarning, match="is not used"):
        optimized = api.optimize("answers.jsonl", actions="01234=_udlr")
    assert list(optimized.original_solution)[1] == "R"


def test_resuming_keeps_the_steps_and_tries_again_only_what_was_left_unproved():
    write_attempts("urD", "r")
    _, rows = verify("--per-step", "--timeout", "0")
    assert (rows[0].fatal_move, rows[0].limit_reached) == (None, "timeout")
    _, first = verify("--per-step", "--timeout", "60", "--resume")
    steps = list(STEP_TABLE.read(STEPS))
    assert [(s.row, s.move, s.letter, s.moves_left, s.fatal) for s in steps] == [
        (1, 1, "u", 2, False),
        (1, 2, "r", 3, False),
        (1, 3, "D", None, True),
        (2, 1, "R", 0, False),
    ]
    assert steps[-1].board == "6#|#4-#|#-@*-#|#4-#|6#"
    STEPS.unlink()
    write_attempts("d")
    result, rows = verify("--per-step", "--timeout", "60", "--resume")
    assert "2 of 3 rows from before" in result.stdout
    assert rows[:2] == first
    assert list(STEP_TABLE.read(STEPS))[:-1] == steps


def test_an_attempt_whose_worker_is_lost_is_still_replayed():
    write_attempts("uur")
    job = VerifyJob(VerifyRequest(["answers.jsonl"]))
    (row,) = job.failed(next(job.tasks()), Failure(Status.ERROR, "it died twice", 1.0, 0))
    assert (row.status, row.illegal_move, row.limit_reached) == ("illegal", 2, "error")
    assert row.detail == "move 2 walks into a wall; the searches were lost: it died twice"


def test_levels_without_moves_are_refused():
    Path("room.xsb").write_text(ROOM)
    result, rows = verify(path="room.xsb")
    assert (result.exit_code, rows) == (2, None)
    assert "no moves" in result.stderr


def test_the_api_verifies_a_report_of_our_own():
    Path("room.xsb").write_text(ROOM)
    api.solve_all("room.xsb", ["auto", "backtracking"], output="solved.csv", workers=1)
    frame = api.verify("solved.csv", workers=1)
    assert list(frame.attempt) == ["auto", "backtracking"]
    assert list(frame.excess_moves) == list(frame.solution_length - 1)


def test_a_players_sok_file(shared):
    path = shared / "levels/formats/solutions_Original_and_Extra.sok"
    _, rows = verify("--timeout", "0", path=path)
    assert (len(rows), Counter(row.status for row in rows)["solved"]) == (196, 193)
