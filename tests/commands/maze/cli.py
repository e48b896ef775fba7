"""Runs a command in this process, and reads the CSV files that it leaves."""

import csv
from pathlib import Path

from typer.testing import CliRunner

from batch.commands.app import build_app


def invoke(*arguments):
    argv = list(map(str, arguments))
    return CliRunner().invoke(build_app(argv), argv, catch_exceptions=False)


def rows_in(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
