import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from batch.runner.child.process import ChildProcess
from tests.runner.toys import ROOT

STUDENTS_FILES = ("select.py", "types.py", "struct.py", "random.py", "signal.py")


@pytest.fixture
def students_folder(tmp_path):
    for name in STUDENTS_FILES:
        (tmp_path / name).write_text("raise SystemExit('a student wrote this')")
    (tmp_path / "level.xsb").write_text("#####\n#@$.#\n#####")
    return tmp_path


@pytest.mark.parametrize("cli_is_there_too", [False, True])
def test_files_named_like_pythons_own_do_no_harm(students_folder, cli_is_there_too):
    cli = shutil.copy(ROOT / "cli.py", students_folder) if cli_is_there_too else ROOT / "cli.py"
    subprocess.run(
        [sys.executable, cli, "solve-all", "level.xsb", "--output=rows.csv", "--quiet"],
        cwd=students_folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        check=True,
    )
    assert ",solved," in (students_folder / "rows.csv").read_text()


def say_where_batch_is(pipe, _parent):
    pipe.send(sys.modules["batch"].__file__)


def test_a_child_runs_its_parents_code_whatever_the_path_holds(students_folder, monkeypatch):
    (students_folder / "batch.py").touch()
    monkeypatch.chdir(students_folder)
    monkeypatch.setattr(sys, "path", ["", *sys.path])  # as in a notebook that has moved here
    with closing(ChildProcess(say_where_batch_is)) as child:
        assert child.pipe.recv() == str(ROOT / "batch" / "__init__.py")
