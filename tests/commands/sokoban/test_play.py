"""The command round the screen: what it refuses, and a whole game in a pseudo-terminal."""

import os
import select
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from typer.testing import CliRunner

from batch.commands.app import build_app
from batch.installation.paths import ROOT

LEVELS = "#####\n#@$.#\n#####\n\n#####\n#@$ #\n#####\n\n######\n#@$ .#\n######\n"
LEAVE_ALTERNATE_SCREEN = b"\x1b[?1049l"


@pytest.fixture(autouse=True)
def _in_a_folder_with_levels(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.xsb").write_text(LEVELS)


def refusal(*arguments):
    result = CliRunner().invoke(build_app(["play"]), ["play", *arguments])
    assert result.exit_code == 2
    return result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "play needs a terminal"),
        ("mine.xsb --level 3", "play needs a terminal"),
        ("mine.xsb --level 2", "mine.xsb, level 2 is invalid: line 5: 1 box but 0 goals"),
        ("mine.xsb --level 4", "there is no level 4: the last one is 3"),
        (f"mine.xsb --level {10**30}", "the last one is 3"),
        ("mine.xsb --level 0", "--level"),
        ("missing.xsb", "missing.xsb"),
        ("-", "must be in a file"),
        ("--keys missing.txt", "missing.txt"),
        ("--keys mine.xsb --solver magic", "no solver 'magic'"),
        ("--timeout nan", "--timeout"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_the_local_key_file_is_read_unless_another_is_named():
    Path("teclas.txt").write_text("w = NORTE\nx = VOLAR\n")
    Path("good.txt").write_text("w = NORTE\n")
    assert "teclas.txt, line 2: unknown action 'VOLAR'" in refusal()
    assert "needs a terminal" in refusal("--keys", "good.txt")


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], 120)[0], seen
        seen += os.read(terminal, 65536)


@contextmanager
def game_in_a_terminal(*program):
    if sys.platform == "win32":
        pytest.skip("needs a pseudo-terminal")
    terminal, games_end = os.openpty()
    settings = {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "PYTHONPATH": str(ROOT)}
    game = subprocess.Popen(
        [sys.executable, *program, "play", "mine.xsb", "--level", "3"],
        stdin=games_end,
        stdout=games_end,
        stderr=games_end,
        env=os.environ | settings,
    )
    try:
        yield game, terminal
    finally:
        game.kill()
        game.wait()
        os.close(terminal)
        os.close(games_end)


@pytest.mark.parametrize(("key", "code"), [(b"\r", 0), (b"\x03", 130)])
def test_a_game_in_a_terminal_gives_it_back(key, code):
    with game_in_a_terminal(ROOT / "cli.py") as (game, terminal):
        read_until(terminal, b"mine.xsb, level 3")
        os.write(terminal, b"\x1b[Cd")
        read_until(terminal, b"Solved in 2 moves")
        os.write(terminal, key)
        read_until(terminal, LEAVE_ALTERNATE_SCREEN)
        assert game.wait(120) == code


SIGNALLED_WHILE_DRAWING = """
import signal
from batch.commands.entry import main
from batch.play import board_view

def draw(*arguments, real=board_view.draw):
    signal.raise_signal(signal.SIGTERM)
    open("went on drawing", "w").close()
    return real(*arguments)

board_view.draw = draw
main()
"""


def test_a_signal_lets_the_drawing_finish_and_gives_the_terminal_back():
    with game_in_a_terminal("-c", SIGNALLED_WHILE_DRAWING) as (game, terminal):
        read_until(terminal, LEAVE_ALTERNATE_SCREEN)
        assert game.wait(120) == 130
    assert Path("went on drawing").exists()
