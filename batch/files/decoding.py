"""Decode a user's text file however it was saved: UTF-8, UTF-16, UTF-32 or Windows-1252."""

import codecs
import io
from pathlib import Path
from typing import IO

HEAD_BYTES = 4096
# DOS ended files with Ctrl-Z, and some transfers fill them out with zeros.
PADDING = "\x1a\0"

# The little-endian UTF-32 mark starts with the UTF-16 one, so it is tried first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_PASTED = str.maketrans("\u00a0\u2002\u2003\u2007\u2009\u202f", " " * 6, "\u200b\u2060\ufeff")
_OR_WINDOWS_1252 = "batch-or-windows-1252"
_WINDOWS_1252 = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    """Read bytes that are not UTF-8 as Windows-1252, so one pass over a file is enough."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return _WINDOWS_1252[error.object[error.start]], error.start + 1


codecs.register_error(_OR_WINDOWS_1252, _as_windows_1252)


def guess_encoding(head: bytes) -> str:
    """Name the codec of a file that starts with `head`."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows as a zero in every other byte.
    even_zeros, odd_zeros = head[0::2].count(0), head[1::2].count(0)
    if odd_zeros > len(head) / 4 > 4 * even_zeros:
        return "utf-16-le"
    if even_zeros > len(head) / 4 > 4 * odd_zeros:
        return "utf-16-be"
    return "utf-8"


def decode_stream(stream: IO[bytes], newline: str | None = None) -> io.TextIOWrapper:
    """Wrap a seekable binary stream as text. Decoding never fails, and drops a byte order mark.

    `newline` is that of `open`: by default LF, CRLF and CR all read as LF; `csv` wants "".
    """
    encoding = guess_encoding(stream.read(HEAD_BYTES))
    stream.seek(0)
    errors = _OR_WINDOWS_1252 if encoding.startswith("utf-8") else "replace"
    return io.TextIOWrapper(stream, encoding, errors, newline)


def open_text(path: Path, newline: str | None = None) -> io.TextIOWrapper:
    """Open a file for reading as `decode_stream` does. A pipe is read whole first."""
    stream: IO[bytes] = path.open("rb")
    if not stream.seekable():
        with stream:
            return decode_stream(io.BytesIO(stream.read()), newline)
    return decode_stream(stream, newline)


def decode_text(data: bytes, newline: str | None = None) -> str:
    """The text of `data`, read as `decode_stream` does."""
    return decode_stream(io.BytesIO(data), newline).read()


def plain_spaces(text: str) -> str:
    """Undo a paste from a web page: fixed spaces become spaces, and invisible marks go."""
    return text if text.isascii() else text.translate(_PASTED)
