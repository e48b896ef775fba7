"""The rule for written files, on every output option that the command line defines."""

import os
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from batch.commands.app import build_app
from batch.commands.outputs import output_file, output_folder

# What a command needs besides its output, if that is not a level file.
ARGUMENTS = {
    "get-levels": ["microban"],
    "make-levels": ["--count=2"],
    "maze": ["--config", "config.txt", "--size=9x7"],
    "maze-stats": ["--config", "config.txt", "--seeds=2"],
    "maze-check": ["maze.txt"],
    "maze-grade": ["project"],
    "report": ["checked.csv"],
}
NAME_IN_FOLDER = {"get-levels": "microban.txt", "maze-check": "maze.png"}
FILES = {
    "levels/a.xsb": "#####\n#@$.#\n#####\n\nSolution\nR\n",
    "maze.txt": "d7\n\n0,0\n1,0\nE\n",
    "config.txt": "WIDTH=9\nHEIGHT=7\nENTRY=0,0\nEXIT=8,6\nPERFECT=True\n",
    "project/a_maze_ing.py": "print()\n",
    "checked.csv": "file,verdict,bonus,problems\nmaze.txt,perfect,false,\n",
}
COMMANDS = typer.main.get_command(build_app()).commands


def parser_of(option):
    return getattr(option.type, "func", None)


OUTPUTS = [
    pytest.param(name, option, id=f"{name} {option.opts[0]}")
    for name, command in COMMANDS.items()
    for option in command.params
    if parser_of(option) in (output_file, output_folder)
]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


def invoke(*words):
    return CliRunner().invoke(build_app(words), words, catch_exceptions=False)


def target_of(name, option):
    """A file that this option can make the command write, and the words that do so."""
    if parser_of(option) is output_folder:
        file, given = NAME_IN_FOLDER[name], "~"
    else:
        endings = re.search(r"\.[a-z]+\b", f"{option.default} {option.metavar} {option.help}")
        file = "mine" + (endings[0] if endings else "")
        given = f"~/{file}"
    takes_paths = any(param.param_type_name == "argument" for param in COMMANDS[name].params)
    arguments = ARGUMENTS.get(name, ["levels/a.xsb"] if takes_paths else [])
    return file, (name, *arguments, f"{option.opts[0]}={given}")


def assert_refused(words, target):
    before = target.read_bytes()
    result = invoke(*words)
    assert result.exit_code == (1 if words[0] == "get-levels" else 2)
    assert str(target) in result.stderr
    assert re.search("reads it|it is not|other content", result.stderr)
    assert (target.read_bytes(), list(target.parent.glob("[!.]*"))) == (before, [target])


@pytest.mark.parametrize(("name", "option"), OUTPUTS)
def test_a_foreign_file_survives(name, option, home):
    file, words = target_of(name, option)
    (home / file).write_text("My thesis\n")
    assert_refused(words, home / file)


@pytest.mark.parametrize(("name", "option"), OUTPUTS)
def test_an_input_survives_under_another_name(name, option, home):
    file, words = target_of(name, option)
    os.link(next((word for word in words if word in FILES), "levels/a.xsb"), home / file)
    assert_refused(words, home / file)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "option"), OUTPUTS)
def test_a_repeated_command_leaves_no_backup(name, option, home):
    if name in ("get-levels", "play"):
        pytest.skip("it needs a server or a terminal")
    file, words = target_of(name, option)
    first, second = invoke(*words), invoke(*words)
    assert first.exit_code == second.exit_code != 2
    assert (home / file).stat().st_size
    assert not list(Path().rglob("*.backup-*"))


def test_every_option_that_writes_is_declared_so():
    declared = [output.values[1] for output in OUTPUTS]
    writes = re.compile("output|save|export|picture|animate")
    options = [option for command in COMMANDS.values() for option in command.params]
    assert [o.name for o in options if writes.search(o.name) and o not in declared] == []


def test_a_tilde_is_the_home_folder_for_inputs_too(home):
    Path("config.txt").rename(home / "config.txt")
    Path("maze.txt").rename(home / "maze.txt")
    assert invoke("maze", "--config=~/config.txt", "--output=./~/m.txt").exit_code == 0
    assert Path("~/m.txt").is_file()
    assert invoke("maze-check", "~/maze.txt", "--workers=1").exit_code == 0


def test_a_maze_of_the_users_own_is_kept_and_ours_are_not():
    results = [invoke("maze", f"--seed={seed}", "--output=maze.txt") for seed in range(3)]
    assert "maze.backup-1.txt" in results[0].stderr
    assert [path.read_text() for path in Path().glob("*.backup-*")] == [FILES["maze.txt"]]


def test_a_picture_that_a_worker_replaces_is_kept_and_named():
    Path("maze.png").write_bytes(b"\x89PNG a photograph")
    assert "maze.backup-1.png" in invoke("maze-check", "maze.txt", "--pictures=.").stderr
    assert Path("maze.backup-1.png").read_bytes() == b"\x89PNG a photograph"
