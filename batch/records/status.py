"""How the attempt at one level ended: the `status` column."""

from enum import StrEnum


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    TIMEOUT = "timeout"
    MEMORY = "memory"
    MAX_STATES = "max-states"
    INVALID = "invalid"
    ERROR = "error"
    WRONG = "wrong"
