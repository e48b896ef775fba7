import errno
import sys

import pytest
import typer

from batch.commands.exits import ExitCode, guarded


@pytest.mark.parametrize(
    ("platform", "error", "code"),
    [
        ("linux", BrokenPipeError(), ExitCode.FAULTS),
        ("win32", OSError(errno.EINVAL, "Invalid argument"), ExitCode.FAULTS),
        ("win32", OSError(errno.EINVAL, "Invalid argument", "what?.csv"), ExitCode.NOTHING_RAN),
    ],
)
def test_only_a_closed_pipe_ends_a_command_in_silence(capfd, monkeypatch, platform, error, code):
    def command():
        raise error

    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(typer.Exit) as ending:
        guarded(command)()
    assert ending.value.exit_code == code
    assert ("error:" in capfd.readouterr().err) == (code is ExitCode.NOTHING_RAN)
