"""The process between a worker and someone else's command.

    worker --> supervisor --> command --> whatever the command starts

When the command ends, its time is up, or the worker says stop or is killed, the supervisor kills
everything below it. It starts once for each command, so it imports as little as it can.
"""

import shutil
import signal
import subprocess
import threading
from enum import StrEnum
from multiprocessing.connection import wait
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import NamedTuple

from batch.runner.child.bootstrap import Connection
from batch.runner.external.process_tree import adopt_orphans, kill_tree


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
            started = perf_counter()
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
        ending = endings.get(timeout=min(command.seconds, threading.TIMEOUT_MAX / 2))
    except Empty:
        ending = Ending.TIMEOUT
    finally:
        seconds = perf_counter() - started
        kill_tree(process.pid)
    return Exit(ending, seconds, process.returncode if ending is Ending.EXITED else None)
