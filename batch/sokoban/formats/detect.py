"""Chooses a format by a file's content, never by its name."""

from collections.abc import Callable, Iterator
from typing import IO, TextIO

from batch.files.decoding import HEAD_BYTES, decode_stream, decode_text
from batch.sokoban.formats.draft import Draft
from batch.sokoban.formats.slc import is_slc, read_slc
from batch.sokoban.formats.text import read_text

Reader = Callable[[TextIO], Iterator[Draft]]

# A test on the start of a file, and the reader for files that pass it. The first match wins.
FORMATS: list[tuple[Callable[[str], bool], Reader]] = [
    (is_slc, read_slc),
    (lambda head: True, read_text),
]


def read_drafts(stream: IO[bytes]) -> Iterator[Draft]:
    """The levels in a seekable stream. Raises `FormatError` where it cannot go on."""
    head = decode_text(stream.read(HEAD_BYTES), newline="")
    stream.seek(0)
    if _is_binary(head):
        return
    read = next(reader for matches, reader in FORMATS if matches(head))
    # A CRLF file converted to CRLF once more would seem to have a blank line after every row.
    text = decode_stream(stream, newline="\n" if "\r\r\n" in head else None)
    try:
        yield from read(text)
    finally:
        if not text.closed:
            text.detach()


def _is_binary(head: str) -> bool:
    return head.rstrip("\0").count("\0") > 1
