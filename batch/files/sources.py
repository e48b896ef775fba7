"""Turns the paths that a user gave into named files, in natural order."""

import os
import shutil
import sys
import tempfile
import weakref
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

from batch.files.errors import UserError
from batch.files.folders import walk
from batch.files.paths import user_path

STANDARD_INPUT = "-"


@dataclass(frozen=True, slots=True)
class Source:
    """A file to read, or an entry of a folder that has to be passed over."""

    path: str
    label: str  # what messages call it
    collection: str  # what reports call it
    is_in_folder: bool
    skip_reason: str = ""
    fault: str = ""
    given: str = ""  # the path that the user gave, which may be a folder above it

    def open(self) -> IO[bytes]:
        return Path(self.path).open("rb")


class Sources:
    """The files below some paths. Pipes are copied, so that all can be read more than once."""

    def __init__(self, paths: Iterable[str | os.PathLike[str]]) -> None:
        self._given = [os.fspath(path) for path in paths]
        self.by_path = {
            path: [replace(source, given=path) for source in self._find(path)]
            for path in dict.fromkeys(self._given)
        }
        self._make_names_unique()

    def __iter__(self) -> Iterator[Source]:
        for path in self._given:
            yield from self.by_path[path]

    def _find(self, given: str) -> Iterator[Source]:
        path = user_path(given)
        try:
            if given == STANDARD_INPUT:
                yield Source(self._copy(_standard_input()), "standard input", "stdin", False)
            elif not given:
                raise UserError("an empty path names no file")
            elif path.is_dir():
                for file, below, skip_reason, fault in walk(path):
                    yield Source(str(file), str(file), below, True, skip_reason, fault)
            elif path.is_file():
                yield Source(str(path), given, path.name, False)
            elif path.is_char_device():
                raise UserError(f"{given}: not a file or folder")
            else:
                with path.open("rb") as pipe:
                    yield Source(self._copy(pipe), given, path.name, False)
        except OSError as error:
            raise UserError(f"{given}: {error.strerror or error}") from error

    def _copy(self, stream: IO[bytes]) -> str:
        descriptor, name = tempfile.mkstemp(prefix="puzzle-batch-")
        weakref.finalize(self, Path(name).unlink, missing_ok=True)
        with os.fdopen(descriptor, "wb") as copy:
            shutil.copyfileobj(stream, copy)
        return name

    def _make_names_unique(self) -> None:
        """Where two paths give the same collection name, both go by their whole path."""
        if len(self.by_path) < 2:
            return
        uses = Counter(source.collection for found in self.by_path.values() for source in found)
        for sources in self.by_path.values():
            for index, source in enumerate(sources):
                if uses[source.collection] > 1:
                    sources[index] = replace(source, collection=Path(source.label).as_posix())


def _standard_input() -> IO[bytes]:
    if sys.stdin is None:
        raise UserError("standard input is closed")
    return sys.stdin.buffer
