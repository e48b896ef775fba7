import re
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from batch.commands.app import COMMANDS, build_app
from batch.paths import ROOT

HEAVY = {"distributed", "jinja2", "matplotlib", "numpy", "pandas", "pooch", "textual"}


def modules_after(code):
    command = [sys.executable, "-c", f"import sys; {code}; print(*sys.modules)"]
    return set(subprocess.check_output(command, cwd=ROOT, text=True).split())


def test_the_entry_point_imports_nothing():
    modules = modules_after("import cli, batch.commands.entry")
    ours = {name for name in modules if name.startswith(("batch", "typer"))}
    assert ours == {"batch", "batch.commands", "batch.commands.entry"}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_starts_without_the_others_or_a_heavy_library(name):
    modules = modules_after(f"from batch.commands.app import build_app; build_app([{name!r}])")
    commands = {f"batch.commands.{module}" for module in COMMANDS.values()}
    assert modules & (commands | HEAVY) == {f"batch.commands.{COMMANDS[name]}"}


def test_help_lists_every_command():
    listed = CliRunner().invoke(build_app(), ["--help"]).output.partition("Commands:")[2]
    assert re.findall(r"^  (\S+)", listed, re.MULTILINE) == list(COMMANDS)
    assert "..." not in listed


def test_an_unknown_command_exits_2():
    result = CliRunner().invoke(build_app(["solve_all"]), ["solve_all"])
    assert result.exit_code == 2
    assert "No such command" in result.output
