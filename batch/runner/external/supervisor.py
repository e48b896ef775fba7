"""A small program that stands between a worker and someone else's command.

    worker --lifeline--> keeper --> command --> whatever the command starts

The lifeline is the keeper's standard input. When the command ends, its time is up, the worker
says stop, or the lifeline breaks because the worker was killed, the keeper kills everything below
it. It runs as a script, once for each command, so it imports as little as it can.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

EXITED, TIMEOUT, STOPPED, NOT_STARTED = "exited", "timeout", "stopped", "not-started"
ABANDONED = "abandoned"

if sys.platform == "win32":
    KILL_ON_JOB_CLOSE = 0x2000
    EXTENDED_LIMIT_INFORMATION = 9

    def adopt_descendants() -> None:
        """Join a job whose processes all die when the keeper exits."""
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
        kill_descendants()

else:
    PR_SET_CHILD_SUBREAPER = 36

    def adopt_descendants() -> None:
        """Become the parent of orphans, so that a daemon is still found below the keeper."""
        if sys.platform == "linux":
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def kill_tree(leader: int) -> None:
        signal_group(leader, signal.SIGSTOP)  # no more forks while the tree is listed
        while has_children():
            kill_descendants()
        signal_group(leader, signal.SIGKILL)

    def signal_group(leader: int, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, number)

    def has_children() -> bool:
        try:
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        except ChildProcessError:
            return False
        return True


def kill_descendants() -> None:
    import psutil

    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            process.kill()
    time.sleep(0.001)


def keep(words: list[str], input_path: str, seconds: float) -> tuple[str, float, str]:
    """Run the command; say how it ended, after how long, and its exit code or start-up fault."""
    endings: SimpleQueue[str] = SimpleQueue()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: endings.put(STOPPED))
    adopt_descendants()
    try:
        with open(input_path, "rb") as given:  # noqa: PTH123
            started = time.perf_counter()
            command = subprocess.Popen(words, stdin=given, start_new_session=True)
    except OSError as error:
        return NOT_STARTED, 0.0, error.strerror or type(error).__name__

    def watch_command() -> None:
        command.wait()
        endings.put(EXITED)

    def watch_lifeline() -> None:
        endings.put(STOPPED if os.read(0, 1) else ABANDONED)

    try:
        for watch in (watch_command, watch_lifeline):
            threading.Thread(target=watch, daemon=True).start()
        ending = endings.get(timeout=min(seconds, threading.TIMEOUT_MAX / 2))
    except Empty:
        ending = TIMEOUT
    finally:
        elapsed = time.perf_counter() - started
        kill_tree(command.pid)
    return ending, elapsed, str(command.returncode)


def main(result_path: str, scratch: str, input_path: str, seconds: str, *words: str) -> None:
    ending, elapsed, detail = keep(list(words), input_path, float(seconds))
    if ending == ABANDONED:
        import shutil

        shutil.rmtree(scratch, ignore_errors=True)
    else:
        with open(result_path, "w", encoding="utf-8") as result:  # noqa: PTH123
            print(ending, elapsed, detail, file=result)


if __name__ == "__main__":
    main(*sys.argv[1:])
