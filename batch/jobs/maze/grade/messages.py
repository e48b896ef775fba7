"""Tell whether a program said something, in any language: a message is what it does not usually
print. A banner, a drawing and a menu are there in its good runs too."""

import re
from collections.abc import Iterable

from batch.jobs.maze.program.run import Run

_TOKEN = re.compile(r"\w+")
_NOT_A_WORD = re.compile(r"[nesw]{4,}|[a-f]{4,}|(.)\1*|.*\d.*|[a-z_]{1,2}")  # paths, hex, marks


class UsualOutput:
    def __init__(self, good_runs: Iterable[Run]) -> None:
        self._lines = {_words_of(line) for run in good_runs for line in run.lines} | {()}
        self._words = {word for line in self._lines for word in line}

    def has_message(self, run: Run) -> bool:
        lines = set(map(_words_of, run.lines))
        if run.maze is None:
            return not lines <= self._lines
        # A drawing can break the usual words into other lines.
        return any(word not in self._words for line in lines for word in line)


def _words_of(line: str) -> tuple[str, ...]:
    tokens = _TOKEN.findall(line.lower())
    return tuple(token for token in tokens if token == "42" or not _NOT_A_WORD.fullmatch(token))
