"""The process between a worker and someone else's command.

    worker --> supervisor --> command --> whatever the command starts

When the command ends, its time is up, or the worker says stop or is killed, the supervisor kills
everything below it. While the worker is stopped, as by Ctrl-Z, so are the command and its clock.
The supervisor may start once for each command, so it imports as little as it can.
"""

import os
import shutil
import signal
import subprocess
import threading
from contextlib import suppress
from enum import StrEnum
from functools import partial
from queue import Empty, SimpleQueue
from time import sleep
from typing import NamedTuple

from batch.runner.child.bootstrap import Connection
from batch.runner.external.process_tree import adopt_orphans, is_stopped, kill_tree, tree_stopped
from batch.stopwatch import Stopwatch

POLL_SECONDS = 0.1


class Ending(StrEnum):
    EXITED = "exited"
    TIMEOUT = "timeout"
    STOPPED = "stopped"
    NOT_STARTED = "not-started"
    MEMORY = "memory"


class Command(NamedTuple):
    words: tuple[str, ...]
    stdin: str
    scratch: str  # deleted if the worker dies
    seconds: float
    folder: str
    environment: dict[str, str]
    terminal: tuple[str, str] | None  # the device for input and output, and the one for errors


class Exit(NamedTuple):
    ending: Ending
    seconds: float = 0.0
    code: int | None = None
    start_error: str = ""


def supervise(pipe: Connection, _parent: Connection) -> None:
    """Run commands in turn. The worker follows each with one more message, which stops it."""
    adopt_orphans()
    while True:
        command: Command = pipe.recv()
        endings: SimpleQueue[Ending] = SimpleQueue()
        listener = threading.Thread(target=_await_stop, args=(pipe, endings), daemon=True)
        try:
            pipe.send(_run(command, endings, listener))
        except OSError:
            shutil.rmtree(command.scratch, ignore_errors=True)
            return
        listener.join()


def _await_stop(pipe: Connection, endings: SimpleQueue[Ending]) -> None:
    with suppress(EOFError, OSError):
        pipe.recv()
    endings.put(Ending.STOPPED)


def _run(command: Command, endings: SimpleQueue[Ending], listener: threading.Thread) -> Exit:
    signal.signal(signal.SIGTERM, lambda *_: endings.put(Ending.STOPPED))
    stopwatch = Stopwatch()
    try:
        process = _start(command)
    except OSError as error:
        return Exit(Ending.NOT_STARTED, start_error=error.strerror or type(error).__name__)
    finally:
        listener.start()  # not before, as forking beside a thread is unsafe

    def watch_command() -> None:
        process.wait()
        endings.put(Ending.EXITED)

    watcher = threading.Thread(target=watch_command, daemon=True)
    try:
        watcher.start()
        ending = _wait(endings, stopwatch, command.seconds)
    finally:
        seconds = stopwatch.seconds()
        kill_tree(process.pid)
    watcher.join()
    return Exit(ending, seconds, process.returncode if ending is Ending.EXITED else None)


def _start(command: Command) -> subprocess.Popen[bytes]:
    """Start the command as the leader of a session, whose terminal is the one it is given."""
    with open(command.stdin, "rb") as stdin:  # noqa: PTH123
        return subprocess.Popen(
            command.words,
            stdin=stdin,
            cwd=command.folder,
            env=command.environment,
            start_new_session=not command.terminal,
            preexec_fn=command.terminal and partial(_log_in, *command.terminal),
        )


def _log_in(device: str, error_device: str) -> None:
    os.login_tty(os.open(device, os.O_RDWR))
    os.dup2(os.open(error_device, os.O_WRONLY | os.O_NOCTTY), 2)


def _wait(endings: SimpleQueue[Ending], stopwatch: Stopwatch, seconds: float) -> Ending:
    while (seconds_left := seconds - stopwatch.seconds()) > 0:
        with suppress(Empty):
            return endings.get(timeout=min(seconds_left, POLL_SECONDS))
        if is_stopped(os.getppid()):
            with tree_stopped():
                while is_stopped(os.getppid()):
                    sleep(POLL_SECONDS)
    return Ending.TIMEOUT
