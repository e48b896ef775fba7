"""Chooses a format by a file's content, never by its name."""

from collections.abc import Callable, Iterator
from typing import IO, TextIO

from batch.files.decoding import decode_stream
from batch.sokoban.formats.raw_level import RawLevel
from batch.sokoban.formats.slc import is_slc, read_slc
from batch.sokoban.formats.text import read_text

HEAD_SIZE = 4096

Reader = Callable[[TextIO], Iterator[RawLevel]]

# A test on the start of a file, and the reader for files that pass it. The first match wins.
FORMATS: list[tuple[Callable[[str], bool], Reader]] = [
    (is_slc, read_slc),
    (lambda head: True, read_text),
]


def read_raw_levels(stream: IO[bytes]) -> Iterator[RawLevel]:
    """The levels in a seekable stream. Raises `FormatError` where it cannot go on."""
    text = decode_stream(stream, newline="")
    try:
        head = text.read(HEAD_SIZE)
        text.seek(0)
        # A CRLF file converted to CRLF once more would seem to have a blank line after every row.
        text.reconfigure(newline="\n" if "\r\r\n" in head else None)
        if not _is_binary(head):
            yield from next(read for matches, read in FORMATS if matches(head))(text)
    finally:
        if not text.closed:
            text.detach()


def _is_binary(head: str) -> bool:
    return head.rstrip("\0").count("\0") > 1
