"""Read a command's output while it runs, in bounded memory."""

import threading
from collections.abc import Callable
from typing import IO

TAIL_BYTES = 16 * 1024
LONGEST_LINE_BYTES = 16 * 2**20
LONGEST_WAIT_SECONDS = 5.0


class Drain(threading.Thread):
    """Empties a pipe as fast as it fills, and keeps only its end."""

    def __init__(self, pipe: IO[bytes], on_lines: Callable[[bytes], None] | None) -> None:
        super().__init__(daemon=True)
        self._pipe, self._on_lines = pipe, on_lines
        self._tail = b""
        self._open_line = bytearray()
        self._line_too_long = False
        self.start()

    def run(self) -> None:
        with self._pipe:
            while chunk := self._pipe.read(2**16):
                self._tail = (self._tail + chunk)[-TAIL_BYTES:]
                self._pass_on(chunk)
        self._pass_on(b"\n")

    def finish(self) -> str:
        self.join(LONGEST_WAIT_SECONDS)
        return self._tail.decode("utf-8", "replace")

    def _pass_on(self, chunk: bytes) -> None:
        if self._on_lines is None:
            return
        if self._line_too_long:
            _, newline, chunk = chunk.partition(b"\n")
            self._line_too_long = not newline
        whole, newline, rest = chunk.rpartition(b"\n")
        if newline:
            self._on_lines(bytes(self._open_line) + whole + newline)
            self._open_line.clear()
        self._open_line += rest
        if len(self._open_line) > LONGEST_LINE_BYTES:
            self._open_line.clear()
            self._line_too_long = True
