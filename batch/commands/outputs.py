"""The option that names a file to write."""

import os
from pathlib import Path
from typing import Any

import typer


def file_to_write(help_text: str, metavar: str = "FILE") -> Any:
    return typer.Option(metavar=metavar, help=help_text, parser=_file_name)


def _file_name(given: str | Path) -> Path:
    # A Path forgets the slash, and `out/` would become a file called `out`.
    if str(given).endswith(("/", os.sep)):
        raise typer.BadParameter(f"{given} is a folder; give a file name")
    return Path(given)
