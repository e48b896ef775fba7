"""Finds, stops and kills every process below another, daemons included."""

import ctypes
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil


def descendants(pid: int) -> "list[psutil.Process]":
    import psutil  # slow to import, and most supervisors never get here

    try:
        return psutil.Process(pid).children(recursive=True)
    except psutil.Error:
        return []


def kill_descendants(pid: int) -> None:
    import psutil

    for process in descendants(pid):
        with suppress(psutil.Error):
            process.kill()


def is_stopped(pid: int) -> bool:
    import psutil

    with suppress(psutil.Error):
        return psutil.Process(pid).status() == psutil.STATUS_STOPPED
    return False


@contextmanager
def tree_stopped() -> Iterator[None]:
    """Within the block, this process's descendants do not run."""
    import psutil

    stopped: set[psutil.Process] = set()
    while running := set(descendants(os.getpid())) - stopped:  # they may fork meanwhile
        stopped |= running
        for process in running:
            with suppress(psutil.Error):
                process.suspend()
    yield
    for process in stopped:
        with suppress(psutil.Error):
            process.resume()


if sys.platform == "win32":
    KILL_ON_JOB_CLOSE = 0x2000
    EXTENDED_LIMIT_INFORMATION = 9

    def adopt_orphans() -> None:
        """Join a job whose processes all die when this one exits."""
        kernel, handle = ctypes.windll.kernel32, ctypes.c_void_p
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = handle
        job = handle(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * (36 if ctypes.sizeof(handle) == 8 else 28))()
        limits[4] = KILL_ON_JOB_CLOSE  # LimitFlags follows two 64-bit time limits
        kernel.SetInformationJobObject(
            job, EXTENDED_LIMIT_INFORMATION, limits, ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, handle(kernel.GetCurrentProcess()))

    def kill_tree(leader: int) -> None:
        kill_descendants(os.getpid())

else:
    PR_SET_CHILD_SUBREAPER = 36

    def adopt_orphans() -> None:
        """Become the parent of orphans, so that a daemon is still found below this process."""
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def kill_tree(leader: int) -> None:
        """Kill this process's descendants, and the process group of `leader`."""
        _signal_group(leader, signal.SIGSTOP)  # no more forks while the tree is listed
        while _has_children():
            kill_descendants(os.getpid())
            time.sleep(0.001)
        _signal_group(leader, signal.SIGKILL)

    def _signal_group(leader: int, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, number)

    def _has_children() -> bool:
        try:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return False
        return True
