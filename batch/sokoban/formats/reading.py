"""Streams the levels of files, folders, archives and standard input."""

import io
import os
from collections.abc import Callable, Container, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import IO, NamedTuple

from batch.files.folders import is_hidden, natural_key
from batch.files.sources import LevelFileError, Source, Sources
from batch.sokoban.formats import archives
from batch.sokoban.formats.detect import read_drafts
from batch.sokoban.formats.draft import Draft, FormatError, OtherFormatError
from batch.sokoban.level import Level

__all__ = ["LevelFileError", "LevelFiles", "parse_levels", "read_levels"]

Paths = Iterable[str | os.PathLike[str]]
Report = Callable[[str], None]

NO_LEVEL = "no level found"


class _Found(NamedTuple):
    source: Source
    number: int
    draft: Draft


class _Problem(NamedTuple):
    source: Source
    cause: str
    is_error: bool = False

    def __str__(self) -> str:
        return f"{self.source.label}: {self.cause}"


_Events = Generator[_Found | _Problem, None, None]


class LevelFiles:
    """The levels below some paths, to be gone through as often as needed.

    Raises `LevelFileError` at once for a path that is missing or gives no level at all.
    """

    def __init__(self, paths: Paths) -> None:
        self._sources = Sources(paths)
        for given, sources in self._sources.by_path.items():
            _check_for_a_level(given, sources)

    def numbers(self) -> Iterator[int]:
        """The number of each level, found without judging it."""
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
        read to their end; without it they raise `LevelFileError`.
        """
        yield from _judge(_read_sources(self._sources), on_notice, on_error, chosen)


def read_levels(
    paths: Paths, on_notice: Report | None = None, on_error: Report | None = None
) -> Iterator[Level]:
    """The levels below `paths`, where `-` is standard input. See `LevelFiles`."""
    return LevelFiles(paths).levels(on_notice, on_error)


def parse_levels(content: str | bytes, collection: str = "text") -> list[Level]:
    """The levels in the content of a file; there may be none."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    source = Source("", collection, collection, False)
    events = _read_file(source, lambda: io.BytesIO(data), archives.Allowance(len(data)))
    return list(_judge(events))


def _judge(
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
                    yield event.draft.to_level(collection, event.number)
            elif not event.is_error:
                if on_notice:
                    on_notice(f"skipped {event}")
            elif on_error:
                on_error(str(event))
            else:
                raise LevelFileError(str(event))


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
    raise LevelFileError(str(first_problem or f"{given}: {NO_LEVEL}"))


def _read_sources(sources: Iterable[Source]) -> _Events:
    for source in sources:
        if source.skip_reason:
            yield _Problem(source, source.skip_reason)
        elif source.fault:
            yield _Problem(source, source.fault, is_error=True)
        else:
            yield from _read_file(source, partial(_open, source.path))


def _open(path: str) -> IO[bytes]:
    return Path(path).open("rb")


def _read_file(
    source: Source,
    open_file: Callable[[], IO[bytes]],
    allowance: archives.Allowance | None = None,
    depth: int = 0,
) -> _Events:
    """The levels of one file, which may be an archive or lie in one. Its faults end with it."""
    try:
        with open_file() as stream:
            kind = archives.archive_kind(stream)
            if kind is None:
                yield from _read_collection(source, stream)
                return
            if depth == archives.MAX_DEPTH:
                raise FormatError(f"archives are nested more than {archives.MAX_DEPTH} deep")
            allowance = allowance or archives.Allowance(os.fstat(stream.fileno()).st_size)
            if kind == "gzip":
                open_content = partial(archives.open_gzip, stream, allowance)
                yield from _read_file(source, open_content, allowance, depth + 1)
            else:
                yield from _read_zip(source, stream, allowance, depth + 1)
    except FormatError as error:
        yield _Problem(source, str(error), is_error=not isinstance(error, OtherFormatError))
    except OSError as error:
        yield _Problem(source, error.strerror or str(error), is_error=True)


def _read_collection(source: Source, stream: IO[bytes]) -> _Events:
    number = 0
    for number, draft in enumerate(read_drafts(stream), 1):
        yield _Found(source, number, draft)
    if not number:
        yield _Problem(source, NO_LEVEL)


def _read_zip(
    source: Source, stream: IO[bytes], allowance: archives.Allowance, depth: int
) -> _Events:
    prefix = f"{source.collection}/" if source.is_in_folder else ""
    with archives.open_zip(stream, allowance) as archive:
        members = [member for member in archive.infolist() if not member.filename.endswith("/")]
        if not members:
            yield _Problem(source, NO_LEVEL)
        for member in sorted(members, key=lambda member: natural_key(member.filename)):
            name = member.filename.removeprefix("./")
            label, collection = f"{source.label}/{name}", prefix + name
            inner = replace(source, label=label, collection=collection, is_in_folder=True)
            if any(is_hidden(part) for part in name.split("/") if part not in (".", "..")):
                yield _Problem(inner, "it is hidden")
            else:
                open_member = partial(archives.open_member, archive, member)
                yield from _read_file(inner, open_member, allowance, depth)
