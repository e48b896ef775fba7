"""Turns the paths that a user gave into named files, in natural order."""

import os
import re
import shutil
import sys
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from batch.records.errors import UserError

STANDARD_INPUT = "-"

_NUMBER = re.compile(r"([0-9]+)")


class LevelFileError(UserError):
    """A path gives no levels. The message names it and the cause."""


@dataclass(frozen=True, slots=True)
class Source:
    """A file to read, or an entry of a folder that has to be passed over."""

    path: str
    label: str  # what messages call it
    collection: str
    is_in_folder: bool
    skip_reason: str = ""
    fault: str = ""


def natural_key(name: str) -> list[tuple[list[str | int], str]]:
    """Sort `screen.2` before `screen.10`, folder by folder, whatever the case."""
    return [
        ([int(piece) if i % 2 else piece for i, piece in enumerate(_pieces(part))], part)
        for part in name.split("/")
    ]


def _pieces(name: str) -> list[str]:
    # Names in a zip can hold more digits than `int` accepts.
    return _NUMBER.split(name[:1000].casefold())


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that systems and tools leave beside a user's own."""
    return name.startswith(".") or name == "__MACOSX"


class Sources:
    """The files below some paths. Pipes are copied, so that all can be read more than once."""

    def __init__(self, paths: Iterable[str | os.PathLike[str]]) -> None:
        given = dict.fromkeys(os.fspath(path) for path in paths)
        self.by_path = {path: list(self._find(path)) for path in given}
        self._tell_namesakes_apart()

    def __iter__(self) -> Iterator[Source]:
        for sources in self.by_path.values():
            yield from sources

    def _find(self, given: str) -> Iterator[Source]:
        path = Path(given)
        try:
            if given == STANDARD_INPUT:
                yield Source(self._copy(_standard_input()), "standard input", "stdin", False)
            elif not given:
                raise LevelFileError("an empty path names no file")
            elif path.is_dir():
                yield from _walk(path)
            elif path.is_file():
                yield Source(given, given, path.name, False)
            elif path.is_char_device():
                raise LevelFileError(f"{given}: not a file or folder")
            else:
                with path.open("rb") as pipe:
                    yield Source(self._copy(pipe), given, path.name, False)
        except OSError as error:
            raise LevelFileError(f"{given}: {error.strerror or error}") from error

    def _copy(self, stream: IO[bytes]) -> str:
        descriptor, name = tempfile.mkstemp(prefix="puzzle-batch-")
        weakref.finalize(self, Path(name).unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as copy:
            shutil.copyfileobj(stream, copy)
        return name

    def _tell_namesakes_apart(self) -> None:
        """Where two paths give the same collection name, both go by their whole path."""
        if len(self.by_path) < 2:
            return
        uses = Counter(source.collection for source in self)
        for sources in self.by_path.values():
            for index, source in enumerate(sources):
                if uses[source.collection] > 1:
                    sources[index] = replace(source, collection=Path(source.label).as_posix())


def _standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise LevelFileError("standard input is closed")
    return sys.stdin.buffer


def _walk(top: Path) -> Iterator[Source]:
    """Everything below a folder, depth first. Links are followed, but never in a circle."""
    pending: list[tuple[Path, str, frozenset[Path]]] = [(top, "", frozenset())]
    while pending:
        path, below, parents = pending.pop()
        source = Source(str(path), str(path), below, True)
        try:
            if below and is_hidden(path.name):
                yield replace(source, skip_reason="it is hidden")
            elif path.is_file():
                yield source
            elif not path.is_dir():
                yield replace(source, skip_reason="it is not a file or folder")
            elif (real := path.resolve()) in parents:
                yield replace(source, skip_reason="it links to a folder above it")
            else:
                inside = parents | {real}
                names = sorted((child.name for child in path.iterdir()), key=natural_key)
                prefix = f"{below}/" if below else ""
                pending += [(path / name, prefix + name, inside) for name in reversed(names)]
        except OSError as error:
            yield replace(source, fault=error.strerror or str(error))
