"""Streams the levels of files, folders, archives and standard input."""

import io
import os
from collections.abc import Callable, Container, Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, count
from pathlib import Path
from typing import IO, NamedTuple

from batch.files.archives import Opener, unpack
from batch.files.errors import UserError
from batch.files.sources import Source, Sources
from batch.sokoban.formats.detect import read_raw_levels
from batch.sokoban.formats.raw_level import FormatError, RawLevel
from batch.sokoban.level import Level

Paths = Iterable[str | os.PathLike[str]]
Report = Callable[[str], None]

NO_LEVEL = "no level found"


class _Found(NamedTuple):
    source: Source
    number: int
    raw: RawLevel


class _Problem(NamedTuple):
    source: Source
    cause: str
    is_error: bool = False

    def __str__(self) -> str:
        return f"{self.source.label}: {self.cause}"


_Events = Generator[_Found | _Problem, None, None]


class LevelFiles:
    """The levels below some paths, to be gone through as often as needed.

    Raises `UserError` at once for a path that is missing or gives no level at all.
    """

    def __init__(self, paths: Paths) -> None:
        self._sources = Sources(paths)
        for given, sources in self._sources.by_path.items():
            _check_for_a_level(given, sources)

    def numbers(self) -> Iterator[int]:
        """The number of each level, found without validating it."""
        return (event.number for event in _read_sources(self._sources) if isinstance(event, _Found))

    def includes(self, path: Path) -> bool:
        """Whether writing to `path` would overwrite some of these levels."""
        if not path.is_file():
            return False
        readable = (source for source in self._sources if not (source.skip_reason or source.fault))
        with closing(_read_sources(s for s in readable if path.samefile(s.path))) as events:
            return any(isinstance(event, _Found) for event in events)

    def levels(
        self,
        on_notice: Report | None = None,
        on_error: Report | None = None,
        chosen: Container[int] | None = None,
    ) -> Iterator[Level]:
        """Every level in order, or those whose number is `chosen`. Invalid ones are included.

        `on_notice` hears of files skipped in a folder. `on_error` hears of files that cannot be
        read to their end; without it they raise `UserError`.
        """
        yield from _to_levels(_read_sources(self._sources), on_notice, on_error, chosen)


def read_levels(
    paths: Paths, on_notice: Report | None = None, on_error: Report | None = None
) -> Iterator[Level]:
    """The levels below `paths`, where `-` is standard input. See `LevelFiles`."""
    return LevelFiles(paths).levels(on_notice, on_error)


def parse_levels(content: str | bytes, collection: str = "text") -> list[Level]:
    """The levels in the content of a file; there may be none."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    source = Source("", collection, collection, False)
    return list(_to_levels(_read_file(source, lambda: io.BytesIO(data))))


def _to_levels(
    events: _Events,
    on_notice: Report | None = None,
    on_error: Report | None = None,
    chosen: Container[int] | None = None,
) -> Iterator[Level]:
    names: set[str] = set()
    with closing(events):
        for event in events:
            if isinstance(event, _Found):
                if event.number == 1:
                    collection = _unused_name(event.source, names)
                    names.add(collection)
                if chosen is None or event.number in chosen:
                    yield event.raw.to_level(collection, event.number)
            elif not event.is_error:
                if on_notice:
                    on_notice(f"skipped {event}")
            elif on_error:
                on_error(str(event))
            else:
                raise UserError(str(event))


def _unused_name(source: Source, used: set[str]) -> str:
    """A collection's name, or its whole path if a zip or a repeat has already used it."""
    if source.collection not in used:
        return source.collection
    path = Path(source.label).as_posix()
    names = chain([path], (f"{path} ({copy})" for copy in count(2)))
    return next(name for name in names if name not in used)


def _check_for_a_level(given: str, sources: list[Source]) -> None:
    first_problem = None
    with closing(_read_sources(sources)) as events:
        for event in events:
            if isinstance(event, _Found):
                return
            if event.is_error or not event.source.is_in_folder:
                first_problem = first_problem or event
    raise UserError(str(first_problem or f"{given}: {NO_LEVEL}"))


def _read_sources(sources: Iterable[Source]) -> _Events:
    for source in sources:
        if source.skip_reason or source.fault:
            yield _unread(source)
        else:
            yield from _read_file(source, source.open)


def _read_file(source: Source, open_file: Opener) -> _Events:
    with closing(unpack(source, open_file)) as files:
        for inner, stream in files:
            yield from [_unread(inner)] if stream is None else _read_collection(inner, stream)


def _unread(source: Source) -> _Problem:
    return _Problem(source, source.fault or source.skip_reason, is_error=bool(source.fault))


def _read_collection(source: Source, stream: IO[bytes]) -> _Events:
    """The levels of one file. Its faults end with it."""
    number = 0
    try:
        for number, raw in enumerate(read_raw_levels(stream), 1):
            yield _Found(source, number, raw)
        if not number:
            yield _Problem(source, NO_LEVEL)
    except FormatError as error:
        yield _Problem(source, str(error), is_error=True)
    except OSError as error:
        yield _Problem(source, error.strerror or str(error), is_error=True)
