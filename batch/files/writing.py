"""Writes files so that a reader sees the old one or the whole new one, never a part."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TextIO

from batch.files.errors import UserError


def side_file(output: Path, ending: str) -> Path:
    """The file beside `output` that has its stem and this ending, such as `.run.json`."""
    output = _followed(output)
    return output.with_name(output.stem + ending)


def hidden_file(output: Path, ending: str) -> Path:
    """A side file for the program's own use."""
    path = side_file(output, ending)
    return path.with_name(f".{path.name}")


def unused_name(path: Path, label: str) -> Path:
    """The first of `stem.label-1.csv`, `stem.label-2.csv`... that does not exist."""
    names = (side_file(path, f".{label}-{number}{path.suffix}") for number in count(1))
    return next(name for name in names if not name.exists())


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
        probe = side_file(path, f".{os.getpid()}.tmp")
        probe.touch()
        probe.unlink()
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


def save(path: Path, pieces: Iterable[str]) -> Path:
    """Replace `path` with this text, or save beside it if it is held open; says where it went."""
    with _draft_of(path) as draft:
        with _synced(draft) as file:
            file.writelines(map(str.encode, pieces))
        try:
            draft.replace(_followed(path))
        except PermissionError:
            return draft.replace(unused_name(path, "new"))
    return path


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
