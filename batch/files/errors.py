"""The error that stands for a user's mistake, as opposed to a fault in the program."""

from collections.abc import Sequence

MOST_FAULTS_NAMED = 20


class UserError(Exception):
    """Its message names the cause, and is shown to the user without a traceback."""


def refuse_any(faults: Sequence[str]) -> None:
    """Raise one error for all the faults, a line each, so that they can be mended at once."""
    if faults:
        more = len(faults) - MOST_FAULTS_NAMED
        rest = [f"and {more} more"] if more > 0 else []
        raise UserError("\n".join([*faults[:MOST_FAULTS_NAMED], *rest]))


def describe_os_error(error: OSError) -> str:
    """The file and the cause, without Python's `[Errno 2]`."""
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause
