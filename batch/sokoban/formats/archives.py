"""Opens gzip and zip files, and refuses those that would expand out of proportion."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, cast

from batch.sokoban.formats.draft import FormatError, OtherFormatError

# Level files shrink by a factor of 5 to 20. Deflate allows about 1,000.
MAX_RATIO = 200
ALWAYS_ALLOWED = 4 << 20
MAX_DEPTH = 4
_CHUNK = 1 << 16

# What the standard library raises for an archive that is damaged.
_DAMAGE = (
    zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError, ValueError,
    OverflowError,
)  # fmt: skip
_UNREAD_ARCHIVES = {
    "7z": (0, b"7z\xbc\xaf\x27\x1c"),
    "bzip2": (4, b"1AY&SY"),
    "rar": (0, b"Rar!\x1a"),
    "tar": (257, b"ustar"),
    "xz": (0, b"\xfd7zXZ\0"),
}


class Allowance:
    """How much one file on disk may still unpack to, with all that is nested in it."""

    def __init__(self, packed_bytes: int) -> None:
        self._left = ALWAYS_ALLOWED + MAX_RATIO * packed_bytes

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise _out_of_proportion()


def _out_of_proportion() -> FormatError:
    return FormatError(
        f"the archive expands to more than {MAX_RATIO} times its size;"
        " if you trust it, unpack it first"
    )


def archive_kind(stream: IO[bytes]) -> str | None:
    """`gzip`, `zip` or None. Raises `OtherFormatError` for an archive of another kind."""
    head = stream.read(512)
    stream.seek(0)
    for kind, (offset, magic) in _UNREAD_ARCHIVES.items():
        if head.startswith(magic, offset) and (kind != "tar" or b"\0" in head):
            raise OtherFormatError(f"it is a {kind} archive, and only gzip and zip are read")
    if head.startswith(b"\x1f\x8b"):
        return "gzip"
    return "zip" if head.startswith((b"PK\x03\x04", b"PK\x05\x06")) else None


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise FormatError(f"the archive is damaged: {str(error) or 'it ends early'}") from error


def open_gzip(stream: IO[bytes], allowance: Allowance) -> IO[bytes]:
    """The content of a gzip file, checked from end to end before any of it is used."""
    content = gzip.GzipFile(fileobj=stream, mode="rb")
    with _reporting_damage():
        size = 0
        while chunk := content.read(_CHUNK):
            allowance.spend(len(chunk))
            # Judging by what has been read so far refuses a large file at its start.
            size += len(chunk)
            if size > ALWAYS_ALLOWED + MAX_RATIO * stream.tell():
                raise _out_of_proportion()
        content.seek(0)
    return cast(IO[bytes], content)


def open_zip(stream: IO[bytes], allowance: Allowance) -> zipfile.ZipFile:
    """A zip file whose stated sizes, past which `zipfile` never reads, are in proportion."""
    with _reporting_damage():
        archive = zipfile.ZipFile(stream)
    allowance.spend(sum(member.file_size for member in archive.infolist()))
    return archive


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """The content of one file of a zip, checked from end to end before any of it is used."""
    if member.flag_bits & 1:
        raise FormatError("it is protected by a password; unpack it first")
    # The other methods unpack a whole block at once, whatever size the archive states.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise FormatError("it is not packed by zip's usual method; unpack it first")
    with _reporting_damage():
        content = archive.open(member)
        if member.file_size <= _CHUNK:
            with content:
                return io.BytesIO(content.read(_CHUNK))
        while content.read(_CHUNK):
            pass
        content.seek(0)
    return content
