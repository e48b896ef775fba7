"""Finds a solver's answer and its count of states among all that it prints."""

import re
from contextlib import suppress

from batch.sokoban.notation import WORDS, NotationError, parse_moves

UNSOLVABLE = "unsolvable"
LONGEST_BLOCK_BYTES = 16 * 2**20

_FLAGS = re.IGNORECASE | re.MULTILINE
_COUNT_LINE = re.compile(rb"^[ \t]*visited_states:[ \t]*(\d{1,18})[ \t]*$", re.MULTILINE)
_PLAIN_LINE = re.compile(rb"^[ \t]*([lurd]+|unsolvable)[ \t]*$", _FLAGS)
_LABEL = r"^[ \t]*(?:solution|answer|moves):"
# A line of digits alone could be a count or a time, so moves need at least one letter.
_MOVES = rf"""(?=.*[lurd])(?:unsolvable|{"|".join(WORDS)}|[lurd0-9 \t,;|'"()\[\]]|->)++"""
_BLOCK = re.compile(rf"(?:{_LABEL}{_MOVES}\n|^{_MOVES}\n)(?:{_MOVES}\n)*+".encode(), _FLAGS)


class SolverOutput:
    """Keeps the latest count, line of plain LURD, and block of lines that look like moves."""

    def __init__(self, max_states: int | None) -> None:
        self.visited_states: int | None = None
        self._max_states = max_states
        self._plain_line = ""
        self._block = bytearray()
        self._block_may_go_on = False

    def read(self, lines: bytes) -> None:
        lines = lines.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        if counts := _COUNT_LINE.findall(lines):
            self.visited_states = int(counts[-1])
        if plain_lines := _PLAIN_LINE.findall(lines):
            self._plain_line = plain_lines[-1].decode().lower()
        end = None
        for block in _BLOCK.finditer(lines):
            goes_on = self._block_may_go_on and block.start() == 0
            if not goes_on or len(self._block) > LONGEST_BLOCK_BYTES:
                self._block.clear()
            self._block += block[0].rpartition(b":")[2]
            end = block.end()
        if lines.strip():
            self._block_may_go_on = end == len(lines)

    def is_over_limit(self) -> bool:
        return self._max_states is not None and (self.visited_states or 0) > self._max_states

    @property
    def says_unsolvable(self) -> bool:
        return self._plain_line == UNSOLVABLE

    def readings(self) -> list[str]:
        """What its answer may be, as LURD: the plain line, the block's last line, or all of it."""
        block = self._block.decode().strip()
        found = []
        for text in filter(None, (self._plain_line, block.rpartition("\n")[2], block)):
            with suppress(NotationError):
                found.append(parse_moves(text))
        return list(dict.fromkeys(found))
