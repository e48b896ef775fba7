"""The process between a worker and someone else's command.

    worker --> supervisor --> command --> whatever the command starts

When the command ends, its time is up, or the worker says stop or is killed, the supervisor kills
everything below it. While the worker is stopped, as by Ctrl-Z, so are the command and its clock.
The supervisor starts once for each command, so it imports as little as it can.
"""

import os
import shutil
import signal
import subprocess
import threading
from contextlib import suppress
from enum import StrEnum
from multiprocessing.connection import wait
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


class Exit(NamedTuple):
    ending: Ending
    seconds: float = 0.0
    code: int | None = None
    start_error: str = ""


def supervise(command: Command, pipe: Connection, _parent: Connection) -> None:
    """Run the command and send its `Exit`. Any message from the worker stops it."""
    result = _run(command, pipe)
    try:
        pipe.send(result)
    except OSError:
        shutil.rmtree(command.scratch, ignore_errors=True)


def _run(command: Command, pipe: Connection) -> Exit:
    endings: SimpleQueue[Ending] = SimpleQueue()
    signal.signal(signal.SIGTERM, lambda *_: endings.put(Ending.STOPPED))
    adopt_orphans()
    try:
        with open(command.stdin, "rb") as stdin:  # noqa: PTH123
            stopwatch = Stopwatch()
            process = subprocess.Popen(command.words, stdin=stdin, start_new_session=True)
    except OSError as error:
        return Exit(Ending.NOT_STARTED, start_error=error.strerror or type(error).__name__)

    def watch_command() -> None:
        process.wait()
        endings.put(Ending.EXITED)

    def watch_worker() -> None:
        wait([pipe])
        endings.put(Ending.STOPPED)

    try:
        for watch in (watch_command, watch_worker):
            threading.Thread(target=watch, daemon=True).start()
        ending = _wait(endings, stopwatch, command.seconds)
    finally:
        seconds = stopwatch.seconds()
        kill_tree(process.pid)
    return Exit(ending, seconds, process.returncode if ending is Ending.EXITED else None)


def _wait(endings: SimpleQueue[Ending], stopwatch: Stopwatch, seconds: float) -> Ending:
    while (seconds_left := seconds - stopwatch.seconds()) > 0:
        with suppress(Empty):
            return endings.get(timeout=min(seconds_left, POLL_SECONDS))
        if is_stopped(os.getppid()):
            with tree_stopped():
                while is_stopped(os.getppid()):
                    sleep(POLL_SECONDS)
    return Ending.TIMEOUT
