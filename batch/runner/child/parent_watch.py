"""Ends a child process when its parent ends, even by SIGKILL."""

import os
import signal
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import wait

from batch.runner.child.bootstrap import Connection


def exit_with_parent(parent: Connection) -> None:
    threading.Thread(target=_exit_when_closed, args=[parent], daemon=True).start()
    if sys.platform == "linux":
        import fcntl

        # That thread cannot run while compiled code holds the GIL, but the kernel can kill.
        with suppress(OSError):
            fcntl.fcntl(parent, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(parent, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(parent, fcntl.F_SETFL, os.O_ASYNC)


def _exit_when_closed(parent: Connection) -> None:
    wait([parent])
    os._exit(1)
