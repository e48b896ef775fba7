"""The command round the screen: what it refuses, and a whole game in a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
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


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("ending", "code"), [(b"\r", 0), (b"\x03", 130), (signal.SIGTERM, 130)])
def test_a_game_in_a_terminal_gives_it_back(ending, code):
    terminal, games_end = os.openpty()
    game = subprocess.Popen(
        [sys.executable, ROOT / "cli.py", "play", "mine.xsb", "--level", "3"],
        stdin=games_end,
        stdout=games_end,
        stderr=games_end,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "80", "LINES": "24"},
    )
    try:
        read_until(terminal, b"mine.xsb, level 3")
        os.write(terminal, b"\x1b[Cd")
        read_until(terminal, b"Solved in 2 moves")
        if isinstance(ending, bytes):
            os.write(terminal, ending)
        else:
            game.send_signal(ending)
        read_until(terminal, LEAVE_ALTERNATE_SCREEN)
        assert game.wait(120) == code
    finally:
        game.kill()
        game.wait()
        os.close(terminal)
        os.close(games_end)
