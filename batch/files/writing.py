"""Writes files so that a reader sees the old one or the whole new one, never a part."""

import filecmp
import io
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TextIO

from batch.files.backups import is_disposable, mark_disposable, would_be_lost
from batch.files.errors import UserError


def side_file(output: Path, ending: str) -> Path:
    """The file beside `output` that has its stem and this ending, such as `.run.json`."""
    output = _followed(output)
    return output.with_name(output.stem + ending)


def hidden_file(output: Path, ending: str) -> Path:
    """A side file for the program's own use."""
    path = side_file(output, ending)
    return path.with_name(f".{path.name}")


def check_writable(path: Path) -> None:
    """Make the folder of `path`, and refuse a path at which no file could be saved."""
    if str(path) == "-":
        raise UserError("cannot write to standard output; give a file name")
    if path.is_dir():
        raise UserError(f"cannot write {path}: it is a folder; give a file name")
    if path.exists() and not path.is_file():
        raise UserError(f"cannot write {path}: it is not an ordinary file")
    if _receives_messages(path):
        raise UserError(f"cannot write {path}: this command's messages go there")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=_followed(path).parent).close()
    except FileExistsError as error:
        raise UserError(f"cannot write {path}: {error.filename} is not a folder") from error
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error


@contextmanager
def replacing_bytes(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` when the block ends without an error."""
    with _draft_of(path) as draft:
        with _synced(draft) as file:
            yield file
        draft.replace(_followed(path))


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """`replacing_bytes` for UTF-8 text, with line ends written as they are given."""
    with replacing_bytes(path) as binary:
        file = io.TextIOWrapper(binary, encoding="utf-8", newline="")
        yield file
        file.detach()


def save(
    path: Path,
    pieces: Iterable[str | bytes],
    on_notice: Callable[[str], None] = lambda _: None,
    *,
    quick: bool = True,
    keep_old: bool = True,
) -> Path:
    """Write a whole file, and say where it went: beside `path` if that is held open.

    What was there goes to a backup, unless nothing of value would be lost. `quick` says that the
    new file can be made again in a moment, so that it will need no backup in its turn.
    """
    with _draft_of(path) as draft:
        with _synced(draft) as file:
            file.writelines(piece.encode() if isinstance(piece, str) else piece for piece in pieces)
        if quick:
            mark_disposable(draft)
        if keep_old and would_be_lost(path, draft):
            on_notice(f"The earlier {path.name} is kept as {back_up(path, path)}.")
        try:
            draft.replace(_followed(path))
        except PermissionError:
            beside = draft.replace(next(n for n in _numbered(path, "new") if not n.exists()))
            on_notice(
                f"{path} cannot be replaced (is it open in another program?), "
                f"so the new one is {beside}."
            )
            return beside
    return path


def discard(path: Path, on_notice: Callable[[str], None] = lambda _: None) -> None:
    """Remove a file of an earlier run. One that someone has edited stays as a backup."""
    if path.is_file():
        if not is_disposable(path):
            on_notice(f"The earlier {path.name} is kept as {back_up(path, path)}.")
        path.unlink()


def back_up(source: Path, named_after: Path) -> Path:
    """Copy `source` to a name such as `stem.backup-1.csv`, unless one has that content already."""
    backup = next(
        name
        for name in _numbered(named_after, "backup")
        if not name.exists() or filecmp.cmp(source, name, shallow=False)
    )
    if not backup.exists():
        with source.open("rb") as old, replacing_bytes(backup) as copy:
            shutil.copyfileobj(old, copy)
        with suppress(OSError):
            shutil.copystat(source, backup)
    return backup


def _numbered(path: Path, label: str) -> Iterator[Path]:
    return (side_file(path, f".{label}-{number}{path.suffix}") for number in count(1))


def _receives_messages(path: Path) -> bool:
    """Whether standard output or error is redirected to `path`, which may be /dev/stdout."""
    for descriptor in 1, 2:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return True
    return False


def _followed(path: Path) -> Path:
    """Writing to a symbolic link changes the file that it points at, and keeps the link."""
    return Path(os.path.realpath(path)) if path.is_symlink() else path


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    path.parent.mkdir(parents=True, exist_ok=True)
    # A fixed name, so that the next write clears away a draft that a killed process left.
    draft = hidden_file(path, f"{path.suffix}.tmp")
    try:
        yield draft
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _synced(path: Path) -> Iterator[BinaryIO]:
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
