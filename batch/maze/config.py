"""The assignment's config.txt: KEY=VALUE lines, in the spellings that students really use."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from batch.files.decoding import decode_text, plain_spaces
from batch.files.errors import UserError
from batch.files.paths import user_path
from batch.maze.maze import ALGORITHMS
from batch.maze.spec import Point, read_point
from batch.records.maze_rows import Mode

MAX_CONFIG_BYTES = 2**20

KNOWN_KEYS = ("WIDTH", "HEIGHT", "ENTRY", "EXIT", "OUTPUT_FILE", "PERFECT", "SEED", "ALGORITHM")
KEY_ALIASES = {"ALGO": "ALGORITHM"}
ALGORITHM_ALIASES = {"dfs": "backtracker", "backtracking": "backtracker"}
TRUE_VALUES, FALSE_VALUES = ("true", "1", "yes"), ("false", "0", "no")

_INTEGER = re.compile("[+-]?[0-9]{1,100}")
_QUOTED = re.compile(r"""(["'])((?:(?!\1).)*)\1\s*(?:#.*)?""")
_COMMENT_AFTER_SPACE = re.compile(r"(?:^|\s)#")


class Setting(NamedTuple):
    line: int
    value: str


@dataclass(frozen=True)
class Config:
    """A file's settings. Each is validated only when asked for, so a flag can stand in for it."""

    path: Path
    text: str
    settings: Mapping[str, Setting]  # by upper-case key; the last of a repeated key wins

    def place_of(self, key: str) -> str:
        return f"{self.path}, line {self.settings[key].line}"

    def unknown_keys(self) -> list[str]:
        return [key for key in self.settings if key not in KNOWN_KEYS]

    def integer(self, key: str) -> int:
        value = self._required(key)
        if not _INTEGER.fullmatch(value):
            raise self._bad_value(key, "a whole number")
        return int(value)

    def point(self, key: str) -> Point:
        point = read_point(self._required(key))
        if point is None:
            raise self._bad_value(key, "two whole numbers, x,y")
        return point

    def mode(self) -> Mode | None:
        if "PERFECT" not in self.settings:
            return None
        value = self.settings["PERFECT"].value.lower()
        if value not in TRUE_VALUES + FALSE_VALUES:
            raise self._bad_value("PERFECT", "True or False")
        return Mode.PERFECT if value in TRUE_VALUES else Mode.BRAIDED

    def output_file(self) -> Path | None:
        if "OUTPUT_FILE" not in self.settings:
            return None
        value = self.settings["OUTPUT_FILE"].value
        if not value or "\0" in value:
            raise self._bad_value("OUTPUT_FILE", "a file's name")
        return user_path(value)

    def seed(self, key: str, on_notice: Callable[[str], None]) -> int | None:
        value = self._optional(key)
        if value and not _INTEGER.fullmatch(value):
            on_notice(f"{self.place_of(key)}: ignored {key}={value[:40]}: not a whole number")
            return None
        return int(value) if value else None

    def algorithm(self, on_notice: Callable[[str], None]) -> str | None:
        value = self._optional("ALGORITHM")
        name = value.lower().removeprefix("recursive").strip("_- ").removesuffix("'s")
        for spelling in name, name.removesuffix("s"):
            if (algorithm := ALGORITHM_ALIASES.get(spelling, spelling)) in ALGORITHMS:
                return algorithm
        if value:
            on_notice(
                f"{self.place_of('ALGORITHM')}: ignored the algorithm {value[:40]!r}: "
                f"ours are {', '.join(ALGORITHMS)}"
            )
        return None

    def _optional(self, key: str) -> str:
        value = self.settings[key].value if key in self.settings else ""
        return "" if value.lower() in ("none", "null") else value

    def _required(self, key: str) -> str:
        if key not in self.settings:
            raise UserError(f"{self.path}: {key} is missing; add it, or give --{key.lower()}")
        return self.settings[key].value

    def _bad_value(self, key: str, expected: str) -> UserError:
        value = self.settings[key].value[:40]
        return UserError(f"{self.place_of(key)}: {key} must be {expected}, not {value!r}")


def read_config(path: Path) -> Config:
    with path.open("rb") as file:
        data = file.read(MAX_CONFIG_BYTES + 1)
    if len(data) > MAX_CONFIG_BYTES:
        raise UserError(f"{path}: over 1 MB, which is too large for a config")
    return parse_config(decode_text(data), path)


def parse_config(text: str, path: Path) -> Config:
    text = plain_spaces(text)
    settings = {}
    for number, line in enumerate(text.split("\n"), start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        key, equals, value = line.partition("=")
        key = key.strip().upper()
        if not equals or not key:
            raise UserError(f"{path}, line {number}: expected KEY=VALUE, not {line[:40]!r}")
        settings[KEY_ALIASES.get(key, key)] = Setting(number, _bare_value(key, value.strip()))
    return Config(path, text, settings)


def _bare_value(key: str, value: str) -> str:
    """The value without its quotes or the comment after it."""
    if quoted := _QUOTED.fullmatch(value):
        return quoted[2]
    if key == "OUTPUT_FILE":  # a file's name may well hold a `#`
        return _COMMENT_AFTER_SPACE.split(value)[0].strip()
    return value.partition("#")[0].strip()
