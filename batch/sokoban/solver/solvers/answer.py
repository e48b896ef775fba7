"""What a solver knows so far: filled in place, so a limit that stops it loses nothing."""

from typing import Final

EXHAUSTED: Final = "a complete search found no solution"


class Answer:
    """A solver that returns without a solution has proved that there is none, and says how."""

    def __init__(self) -> None:
        self.solution: str | None = None
        self.optimal = ""
        self.lower_bound: int | None = None
        self.detail = ""
