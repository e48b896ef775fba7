"""How a student's program is started, and the folder and config that it starts with."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from batch.files.errors import UserError
from batch.jobs.maze.program.project import CONFIG_FILE, Project
from batch.maze.config import KNOWN_KEYS
from batch.maze.config_editing import value_of, with_values
from batch.runner.external.command_line import fill

OUTPUT_FILE = "maze.txt"
DEFAULT_SECONDS = 10.0
LONGEST_SECONDS = 10**6


@dataclass(frozen=True)
class Program:
    """One with no project runs in the current folder, and is given whole paths."""

    words: tuple[str, ...]
    project: Project | None
    output_file: str
    seconds: float
    memory_mb: int | None = None

    def prepare(self, folder: Path, config: str | None) -> None:
        """Make the folder for one run: the project, this config, and no maze of an earlier run."""
        if self.project:
            self.project.copy_to(folder)
        else:
            folder.mkdir()
            config = config and with_values(config, {"OUTPUT_FILE": str(folder / self.output_file)})
        for name in self.output_file, CONFIG_FILE:
            (folder / name).unlink(missing_ok=True)
        if config is not None:
            (folder / CONFIG_FILE).write_bytes(config_bytes(config))

    def working_folder(self, folder: Path) -> Path | None:
        return folder if self.project else None

    def words_in(self, folder: Path) -> tuple[str, ...]:
        return fill(self.words, {"config": CONFIG_FILE if self.project else folder / CONFIG_FILE})


def config_bytes(text: str) -> bytes:
    """Undoes the reading in `Project.own_config`."""
    return text.encode("utf-8", "surrogateescape")


def plain_output_file(config: str) -> str:
    """The config's OUTPUT_FILE with no folder, unless that is not a name for a maze."""
    name = PureWindowsPath(value_of(config, "OUTPUT_FILE") or "").name  # it takes both slashes
    is_usable = re.fullmatch(r"\w[\w .-]{0,99}", name) and not name.endswith(".py")
    return name if is_usable and name.lower() != CONFIG_FILE else OUTPUT_FILE


def with_plain_output_file(config: str) -> str:
    """The config as it is, unless it would write into another folder."""
    if re.search(r"[/\\]", value_of(config, "OUTPUT_FILE") or ""):
        return with_values(config, {"OUTPUT_FILE": plain_output_file(config)})
    return config


def check_options(seed_key: str | None, seconds: float) -> None:
    if seed_key is not None:
        is_taken = seed_key.upper() in set(KNOWN_KEYS) - {"SEED"}
        if is_taken or not re.fullmatch(r"[\w.-]+", seed_key):
            raise UserError(f"--seed-key {seed_key!r} cannot be the name of the seed in a config")
    if not 0 < seconds <= LONGEST_SECONDS:
        raise UserError(f"--timeout must be above 0 and at most {LONGEST_SECONDS:,} seconds")


def words_for(words: Sequence[str], project: Project, *typed_in: Path) -> tuple[str, ...]:
    """The command for a copy of the project. Its paths start from one of the folders `typed_in`."""
    return tuple(word if word == CONFIG_FILE else _moved(word, project, typed_in) for word in words)


def _moved(word: str, project: Project, typed_in: Sequence[Path]) -> str:
    """A path to something that is copied becomes relative, and any other path absolute."""
    # os.path does not raise for a very long word, as Path does.
    is_there = os.path.exists if "/" in word else os.path.isfile
    path = next(filter(is_there, (folder / word for folder in typed_in)), None)
    if path is None:
        return word
    path = path.parent.resolve() / path.name  # a virtual environment's python must stay a link
    for below in project.contents:
        if project.folder / below == path:
            return word if word == below.as_posix() else f"./{below.as_posix()}"
    return str(path)
