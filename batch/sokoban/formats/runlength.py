"""The run-length form of a board: `5#|#@$.#|5#`, with `-` for floor and `2(#-)` for `#-#-`."""

import re
from collections.abc import Iterable

# Twice the largest board, which leaves room for margins.
MAX_EXPANDED = 20_000
# Real run-length boards stand for two or three squares a character.
MAX_RATIO = 50

_RUN = re.compile(r"([^|])\1{2,}")
_TOKEN = re.compile(r"([0-9]*)([^0-9]|\Z)")


class RunLengthError(ValueError):
    """Text that is not in run-length form."""


class ExpansionError(RunLengthError):
    """Run-length text that stands for more than any board."""


def compress(rows: Iterable[str]) -> str:
    """Write rows on one line, which no spreadsheet takes for a formula."""
    line = "|".join([row or " " for row in rows]).replace(" ", "-")
    line = _RUN.sub(lambda run: f"{len(run[0])}{run[1]}", line)
    if line.startswith("--"):
        return "2" + line[1:]
    return "1" + line if line.startswith(("-", "+", "@")) else line


def expand(line: str, limit: int = MAX_EXPANDED) -> str:
    """Write out the counts and brackets of a line. Its size is checked before it is built."""
    text = ""
    open_groups: list[tuple[str, int]] = []  # the text before each open bracket, and its count
    size = 0
    for digits, symbol in _TOKEN.findall(line):
        count = int(digits.lstrip("0")[:9] or 0) if digits else 1
        if count == 0 or (digits and symbol in ("", ")")):
            raise RunLengthError(f"the run-length count {digits[:9]} repeats nothing")
        if symbol == "(":
            open_groups.append((text, count))
            text = ""
            continue
        if symbol == ")":
            if not open_groups:
                raise RunLengthError("a run-length ')' has no '('")
            symbol = text
            text, count = open_groups.pop()
            size -= len(symbol)
        size += count * len(symbol)
        if size > limit:
            raise ExpansionError(f"run-length counts expand past the limit of {limit:,} squares")
        text += count * symbol
    if open_groups:
        raise RunLengthError("a run-length '(' has no ')'")
    return text
