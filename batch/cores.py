"""The compiled cores: where their sources are, and whether they are built."""

from dataclasses import dataclass
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Core:
    """A folder of modules that mypyc compiles into one shared library."""

    name: str
    folder: str

    def is_compiled(self) -> bool:
        return (ROOT / "batch" / f"{self.name}__mypyc{EXTENSION_SUFFIXES[0]}").exists()


SOKOBAN = Core("sokoban_core", "batch/sokoban/solver")
MAZE = Core("maze_core", "batch/maze/core")
