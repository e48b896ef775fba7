"""Ties a worker's life, and that of the processes it starts, to the parent's."""

import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing import parent_process
from multiprocessing.connection import wait


def follow_parent() -> None:
    """Make this worker the leader of a process group that ends when its parent does."""
    if sys.platform != "win32":
        os.setpgid(0, 0)
    if parent := parent_process():
        _let_kernel_watch(parent.sentinel)
        threading.Thread(target=_watch, args=(parent.sentinel,), daemon=True).start()


def kill_group(leader: int) -> None:
    """Kill a process that leads a group, and the processes that it started."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            process = psutil.Process(leader)
            for member in [*process.children(recursive=True), process]:
                with suppress(psutil.Error):
                    member.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def _watch(sentinel: int) -> None:
    wait([sentinel])
    kill_group(os.getpid())
    os._exit(1)


def _let_kernel_watch(sentinel: int) -> None:
    """Have Linux kill this worker's group as soon as the parent's end of the pipe closes.

    The watching thread cannot run while compiled code holds the interpreter's lock.
    """
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(sentinel, fcntl.F_SETOWN, -os.getpid())
            fcntl.fcntl(sentinel, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(sentinel, fcntl.F_SETFL, os.O_ASYNC)
