import io
import traceback
from contextlib import chdir, redirect_stdout
from pathlib import Path

import pytest

from batch.jobs.maze.grade import runs
from batch.jobs.maze.grade.folders import NamedFolder, find_projects
from batch.jobs.maze.grade.submission import GradeSettings
from batch.jobs.maze.grade.task import grade
from batch.jobs.maze.program import run as running
from batch.records.grade_row import Check, kept_folder
from batch.runner.external.execution import Ending, Execution
from tests.jobs.maze import a_maze_ing
from tests.jobs.maze.projects import COMMAND, FAULTS, HABITS, contents_of, make_project

ONE_FAULT_A_CHECK = {check: fault for fault, check in FAULTS.items()}.values()
# The checks that a fault leaves nothing to judge by.
NOT_RUN = {
    "no-file": set(Check) - {"runs"},
    "unlucky-seed": {"different-seeds"},  # of five seeds, only the first and fifth share a size
    "never-braids": {"bonus"},
    "only-perfect": {"bonus"},
    "refuses-seed": {"different-seeds"},
}


@pytest.fixture
def in_this_process(monkeypatch):
    """Calls the student's `main` in place of starting it, which is ten times as quick."""

    def call(words, _scratch, *, folder, **_):
        errors = ""
        with chdir(folder), redirect_stdout(io.StringIO()) as output:
            try:
                a_maze_ing.main(words[-1])
            except SystemExit as exit:
                errors = str(exit)
            except Exception:
                errors = traceback.format_exc()
        return Execution(Ending.EXITED, int(bool(errors)), 0, None, output.getvalue(), errors)

    monkeypatch.setattr(running, "HAS_TERMINALS", False)
    monkeypatch.setattr(running, "run_command", call)


def rows_for(folder, **settings):
    before = contents_of(folder)
    report = folder.with_name("grade.csv")
    rows = grade(GradeSettings(5, COMMAND, **settings), report, NamedFolder("ana", folder))
    assert [row.check for row in rows] == list(Check)
    assert contents_of(folder) == before
    return {row.check: row for row in rows}


def checks_with(result, rows):
    return {check for check, row in rows.items() if row.result == result}


@pytest.mark.parametrize(
    ("fault", "is_started"),
    [
        *((fault, False) for fault in ONE_FAULT_A_CHECK),
        *(pytest.param(fault, True, marks=pytest.mark.slow) for fault in FAULTS),
    ],
)
def test_one_fault_fails_one_check(tmp_path, request, fault, is_started):
    if not is_started:
        request.getfixturevalue("in_this_process")
    check = FAULTS[fault]
    rows = rows_for(make_project(tmp_path / "ana", fault))
    assert checks_with("fail", rows) == {check}
    assert checks_with("not-run", rows) == NOT_RUN.get(fault, set())
    assert all(row.detail for row in rows.values() if row.result != "pass")
    assert 1 <= rows[check].failures <= rows[check].runs
    assert (kept_folder(tmp_path / "grade.csv", "ana", check) / "repeat.sh").exists()


@pytest.mark.slow
@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_fails_nothing(tmp_path, habit):
    rows = rows_for(make_project(tmp_path / "ana", habit))
    assert [row for row in rows.values() if row.result != "pass"] == []


@pytest.mark.slow
@pytest.mark.parametrize("habit", ["menu", "curses", "saves-on-q", "window"])
@pytest.mark.parametrize("fault", ["silent-42", "default-width"])
def test_a_menu_is_not_taken_for_a_message(tmp_path, habit, fault):
    rows = rows_for(make_project(tmp_path / "ana", f"{habit} {fault}"))
    assert checks_with("fail", rows) == {FAULTS[fault]}


@pytest.mark.slow
def test_a_hang_on_a_bad_config_fails_and_is_not_waited_for_ten_times(tmp_path):
    rows = rows_for(make_project(tmp_path / "ana", "hangs-on-error"), seconds=1.5)
    assert checks_with("fail", rows) == {"bad-config"}
    assert rows["bad-config"].runs == 3


@pytest.mark.usefixtures("in_this_process")
def test_a_missing_module_is_named_and_ends_the_runs_early(tmp_path, monkeypatch):
    configs = []
    monkeypatch.setattr(
        runs, "run_program", lambda *run: configs.append(run[1]) or running.run_program(*run)
    )
    rows = rows_for(make_project(tmp_path / "ana", "needs-mlx"))
    assert checks_with("not-run", rows) == set(Check)
    assert all("cannot find the module mlx" in row.detail for row in rows.values())
    assert len(configs) <= 5


@pytest.mark.usefixtures("in_this_process")
def test_a_maze_that_was_handed_in_is_not_taken_for_a_new_one(tmp_path):
    folder = make_project(tmp_path / "ana", "no-file")
    (folder / "maze.txt").write_text("913\nc46\n\n0,0\n2,1\nEES\n")
    assert rows_for(folder)["runs"].detail.endswith(
        "code 1: giving up; its output ends: Welcome to the maze! | could not save"
    )


@pytest.mark.usefixtures("in_this_process")
@pytest.mark.parametrize(("name", "failing"), [("default.cfg", set()), ("notes.md", {"runs"})])
def test_its_own_config_may_have_another_name_but_must_be_there(tmp_path, name, failing):
    folder = make_project(tmp_path / "ana")
    (folder / "config.txt").rename(folder / name)
    assert checks_with("pass", rows_for(folder)) == set(Check) - failing


def test_projects_are_found_below_a_folder_and_get_names_of_their_own(tmp_path):
    for name in "a/team10", "a/team2/hand-in", "b/team10":
        make_project(tmp_path / name)
    Path(tmp_path, "a", "empty").mkdir()
    notices = []
    paths = [tmp_path / "a", tmp_path / "b" / "team10", tmp_path / "a" / "team2" / "hand-in"]
    names = [name for name, _ in find_projects(paths, [], notices.append)]
    assert names == ["team2/hand-in", *((tmp_path / n / "team10").as_posix() for n in "ab")]
    assert notices == ["Not graded, as they hold no a_maze_ing.py: empty"]
