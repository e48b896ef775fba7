"""The parent's hold on one worker process: starting it, its pipe, and killing it."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from types import ModuleType
from typing import Any

from batch.files.errors import UserError
from batch.runner.pool.parent_watch import kill_group
from batch.runner.pool.worker import Work, serve
from batch.runner.task_queue import QueuedTask

START_METHOD_VARIABLE = "PUZZLE_BATCH_START_METHOD"


def start_method() -> str:
    """`spawn`, which is the same on every system and safe beside threads, unless overridden."""
    method = os.environ.get(START_METHOD_VARIABLE) or "spawn"
    if method not in (known := multiprocessing.get_all_start_methods()):
        raise UserError(f"{START_METHOD_VARIABLE} is {method}; choose from {', '.join(known)}")
    return method


class WorkerProcess:
    def __init__(self, work: Work, method: str) -> None:
        self.ready = False
        self.batch: deque[QueuedTask] = deque()  # the first is running
        self.batch_cut_short = False
        self.task_started = monotonic()
        self.count = 0

        context: Any = multiprocessing.get_context(method)
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=serve, args=(far_end, work), daemon=True)
        with _main_module_hidden(), _interrupts_held(method), far_end:
            self._process.start()
        self.pid: int = self._process.pid
        self.sentinel: int = self._process.sentinel

    @property
    def task_seconds(self) -> float:
        return monotonic() - self.task_started

    def give(self, batch: list[QueuedTask]) -> None:
        self.batch.extend(batch)
        self.batch_cut_short = False
        self.start_clock()
        with suppress(OSError):  # a dead worker is noticed by its sentinel
            self.pipe.send([order.task for order in batch])

    def start_clock(self) -> None:
        self.task_started = monotonic()
        self.count = 0

    def kill(self) -> None:
        kill_group(self.pid)
        self._process.kill()  # it may not have made its group yet

    def reap(self) -> str:
        """Wait for the killed process, and say how it ended."""
        self._process.join()
        code: int = self._process.exitcode
        self._process.close()
        self.pipe.close()
        if code >= 0:
            return f"exit code {code}"
        return f"signal {-code}, {signal.strsignal(-code)}"


@contextmanager
def _main_module_hidden() -> Iterator[None]:
    """Keep a new worker from importing the main script, which may be heavy or unguarded."""
    main = sys.modules["__main__"]
    sys.modules["__main__"] = ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _interrupts_held(method: str) -> Iterator[None]:
    """A worker inherits the hold, so Ctrl-C cannot make it print a traceback while it starts."""
    if sys.platform == "win32":
        yield
    else:
        if method != "fork":
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # starting it later would lift the hold
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
