"""The exit codes of every command, and the guard that turns errors and signals into them."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from enum import IntEnum
from functools import wraps
from typing import ParamSpec

import typer

from batch.commands.console import notice
from batch.files.errors import UserError, describe_os_error

Options = ParamSpec("Options")


class ExitCode(IntEnum):
    DONE = 0  # timeouts are results
    FAULTS = 1  # some input was invalid, or something failed
    NOTHING_RAN = 2
    INTERRUPTED = 130


def guarded(command: Callable[Options, None]) -> Callable[Options, None]:
    """Give a command the shared exit codes, and a message in place of a traceback."""

    @wraps(command)
    def guarded_command(*args: Options.args, **kwargs: Options.kwargs) -> None:
        try:
            with handling_signals(signal.default_int_handler, signal.SIGTERM):
                command(*args, **kwargs)
        except KeyboardInterrupt:
            raise typer.Exit(ExitCode.INTERRUPTED) from None
        except (UserError, OSError) as error:
            if _is_broken_pipe(error):
                # The reader left, as `head` does. Python would complain again at its last flush.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
                raise typer.Exit(ExitCode.FAULTS) from None
            notice(f"error: {describe_os_error(error) if isinstance(error, OSError) else error}")
            raise typer.Exit(ExitCode.NOTHING_RAN) from None

    return guarded_command


def _is_broken_pipe(error: Exception) -> bool:
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


@contextmanager
def handling_signals(handler: Callable[..., object], *numbers: signal.Signals) -> Iterator[None]:
    """Within the block, these signals go to `handler`. Only the main thread can arrange that."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in numbers:
                restore.callback(signal.signal, number, signal.signal(number, handler))
        yield
