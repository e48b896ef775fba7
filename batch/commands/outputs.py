"""The options that name something to write, and the one reading of a path on a command line."""

import os
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand
from typer.models import TyperPath

from batch.files.paths import user_path


def file_to_write(help_text: str, metavar: str = "FILE") -> Any:
    return typer.Option(metavar=metavar, help=help_text, parser=output_file)


def folder_to_write(help_text: str) -> Any:
    return typer.Option(metavar="DIR", help=help_text, parser=output_folder)


def output_file(given: str | Path) -> Path:
    # A Path forgets the slash, and `out/` would become a file called `out`.
    if str(given).endswith(("/", os.sep)):
        raise typer.BadParameter(f"{given} is a folder; give a file name")
    return user_path(given)


def output_folder(given: str | Path) -> Path:
    return user_path(given)


class CommandWithUserPaths(TyperCommand):
    """Reads every option and argument of type `Path` with `user_path`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for parameter in self.params:
            if isinstance(parameter.type, TyperPath):
                parameter.type = _UserPath()


class _UserPath(TyperPath):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        return super().convert(user_path(value), param, ctx)
