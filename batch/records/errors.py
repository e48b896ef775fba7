"""The error that stands for a user's mistake, as opposed to a fault in the program."""


class UserError(Exception):
    """Its message names the cause, and is shown to the user without a traceback."""


def describe_os_error(error: OSError) -> str:
    """The file and the cause, without Python's `[Errno 2]`."""
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause
