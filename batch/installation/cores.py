"""The compiled cores: their sources, their binaries, and whether the two still agree.

Python prefers a binary to the source file beside it, so in a checkout an old build would
silently hide an edit. Each build therefore leaves a stamp: the hash of the sources it came from.
"""

import hashlib
from dataclasses import dataclass
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from batch.installation.paths import ROOT

# It names the interpreter and the platform, so builds for several Pythons live side by side.
BINARY_SUFFIX = EXTENSION_SUFFIXES[0]


@dataclass(frozen=True)
class Core:
    """A folder of modules that mypyc compiles into one library, with a small loader for each."""

    name: str
    folder: str
    root: Path = ROOT

    @property
    def library(self) -> Path:
        return self.root / "batch" / f"{self.name}__mypyc{BINARY_SUFFIX}"

    @property
    def stamp(self) -> Path:
        return self.root / "batch" / f"{self.name}{BINARY_SUFFIX}.stamp"

    def sources(self) -> list[Path]:
        paths = (self.root / self.folder).rglob("*.py")
        # The first test passes over editors' lock and backup files.
        return sorted(p for p in paths if p.stem.isidentifier() and p.stem != "__init__")

    def built_files(self) -> list[Path]:
        """What a build left here. The stamp is last, so that a copy cut short has none."""
        loaders = sorted((self.root / self.folder).rglob(f"*{BINARY_SUFFIX}"))
        return [path for path in (self.library, *loaders, self.stamp) if path.exists()]

    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for source in self.sources():
            digest.update(source.relative_to(self.root).as_posix().encode() + b"\0")
            digest.update(source.read_bytes() + b"\0")
        return digest.hexdigest()

    def is_compiled(self) -> bool:
        return self.library.exists()

    def is_stale(self) -> bool:
        """Whether there are binaries here that are not a whole build of today's sources."""
        built = self.built_files()
        if not built:
            return False
        whole = self.stamp in built and len(built) == len(self.sources()) + 2
        return not whole or self.stamp.read_bytes().split()[:1] != [self.fingerprint().encode()]


SOKOBAN = Core("sokoban_core", "batch/sokoban/solver")
MAZE = Core("maze_core", "batch/maze/core")
GENERATOR = Core("generator_core", "batch/sokoban/generator/core")
CORES = (SOKOBAN, MAZE, GENERATOR)
