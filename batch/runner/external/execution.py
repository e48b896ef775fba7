"""Run someone else's program under a time and a memory limit, and leave none of it behind."""

import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from batch.runner.child.process import ChildProcess
from batch.runner.external.command_line import find_program
from batch.runner.external.process_tree import descendants, kill_descendants
from batch.runner.external.supervisor import Command, Exit, supervise
from batch.runner.external.supervisor import Ending as Ending
from batch.runner.machine import resident_mb
from batch.stopwatch import Stopwatch

TAIL_BYTES = 16 * 1024
LONGEST_LINE_BYTES = 16 * 2**20
SHORTEST_PAUSE, LONGEST_PAUSE = 0.004, 0.05
# How long past a limit the supervisor may take to start up and to kill the tree.
GRACE_SECONDS = 5.0


@dataclass(frozen=True)
class Execution:
    """What one run of a command came to. `stdout` and `stderr` are only the ends of each."""

    ending: Ending
    exit_code: int | None  # only when it exited by itself; minus the number of a fatal signal
    seconds: float
    peak_mb: float | None  # the whole tree's resident size; None if it ended before any sample
    stdout: str
    stderr: str

    def account(self, most_characters: int = 300) -> str:
        """How it ended and the end of its stderr, on one line."""
        said = " ".join(self.stderr.split())
        if len(said) > most_characters:
            said = "..." + said[-most_characters:]
        return f"{self._ending_in_words()}: {said}" if said else self._ending_in_words()

    def _ending_in_words(self) -> str:
        if self.exit_code is None:
            return {
                Ending.TIMEOUT: "ran out of time",
                Ending.MEMORY: "ran out of memory",
                Ending.STOPPED: "was stopped",
                Ending.NOT_STARTED: "could not be started",
            }[self.ending]
        with suppress(ValueError):
            return f"was killed by {signal.Signals(-self.exit_code).name}"
        return f"exited with code {self.exit_code}"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder for a command's files."""
    with tempfile.TemporaryDirectory(prefix="puzzle-batch-", ignore_cleanup_errors=True) as name:
        yield Path(name)


def run_command(
    words: Sequence[str],
    scratch: Path,
    *,
    seconds: float,
    memory_mb: float | None = None,
    stdin: Path | None = None,
    on_lines: Callable[[bytes], None] | None = None,
    is_done: Callable[[], bool] | None = None,
) -> Execution:
    """Run `words` in the current folder, with no shell. On return its whole tree is dead.

    `scratch` comes from `scratch_folder`; it is deleted if this process is killed meanwhile.
    With no `stdin` file the command's input is at its end from the start. `on_lines` is handed
    all of stdout in blocks of whole lines, on another thread. `is_done` is asked at least every
    50 ms, and stops the command by returning True.
    """
    program = find_program(words[0]) or words[0]
    command = Command((program, *words[1:]), str(stdin or os.devnull), str(scratch), seconds)
    supervisor = ChildProcess(
        partial(supervise, command),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        start_new_session=True,  # out of reach of a signal sent to our whole group
    )
    process = supervisor.process
    assert process.stdout is not None
    assert process.stderr is not None
    stdout, stderr = _Drain(process.stdout, on_lines), _Drain(process.stderr, None)
    try:
        interruption, peak_mb = _watch(process, stdout, seconds, memory_mb, is_done)
    finally:
        ending, elapsed, exit_code, start_error = _stop(supervisor)
    output, errors = stdout.finish(), stderr.finish()

    if interruption is Ending.MEMORY or (interruption and ending is Ending.STOPPED):
        ending, exit_code = interruption, None
    if ending is Ending.NOT_STARTED:
        errors = f"{words[0]}: {start_error}"
    return Execution(ending, exit_code, elapsed, peak_mb or None, output, errors)


class _Drain(threading.Thread):
    """Empties a pipe as fast as it fills, and keeps only its end."""

    def __init__(self, pipe: IO[bytes], on_lines: Callable[[bytes], None] | None) -> None:
        super().__init__(daemon=True)
        self._pipe, self._on_lines = pipe, on_lines
        self._tail = b""
        self._open_line = bytearray()
        self._line_too_long = False
        self.start()

    def run(self) -> None:
        with self._pipe:
            while chunk := self._pipe.read(2**16):
                self._tail = (self._tail + chunk)[-TAIL_BYTES:]
                self._pass_on(chunk)
        self._pass_on(b"\n")

    def finish(self) -> str:
        self.join(GRACE_SECONDS)
        return self._tail.decode("utf-8", "replace")

    def _pass_on(self, chunk: bytes) -> None:
        if self._on_lines is None:
            return
        if self._line_too_long:
            _, newline, chunk = chunk.partition(b"\n")
            self._line_too_long = not newline
        whole, newline, rest = chunk.rpartition(b"\n")
        if newline:
            self._on_lines(bytes(self._open_line) + whole + newline)
            self._open_line.clear()
        self._open_line += rest
        if len(self._open_line) > LONGEST_LINE_BYTES:
            self._open_line.clear()
            self._line_too_long = True


def _watch(
    process: subprocess.Popen[bytes],
    stdout: _Drain,
    seconds: float,
    memory_mb: float | None,
    is_done: Callable[[], bool] | None,
) -> tuple[Ending | None, float]:
    """Sample the tree until it ends or must be ended; give the reason, if any, and its peak."""
    stopwatch, peak_mb = Stopwatch(), 0.0
    while process.poll() is None:
        elapsed = stopwatch.seconds()
        # The supervisor holds stdout open, so this wakes as soon as the supervisor exits.
        stdout.join(min(max(elapsed / 10, SHORTEST_PAUSE), LONGEST_PAUSE))
        if not stdout.is_alive():
            break
        tree_mb = sum(resident_mb(member.pid) for member in descendants(process.pid))
        peak_mb = max(peak_mb, tree_mb)
        if memory_mb is not None and peak_mb > memory_mb:
            return Ending.MEMORY, peak_mb
        if is_done is not None and is_done():
            return Ending.STOPPED, peak_mb
        if elapsed > seconds + GRACE_SECONDS:
            return Ending.TIMEOUT, peak_mb
    return None, peak_mb


def _stop(supervisor: ChildProcess) -> Exit:
    """Tell the supervisor to kill its tree, and do that for it if it does not answer."""
    supervisor.send("stop")
    with closing(supervisor):
        with suppress(EOFError, OSError):  # something killed the supervisor itself
            if supervisor.pipe.poll(GRACE_SECONDS):
                result: Exit = supervisor.pipe.recv()
                return result
        kill_descendants(supervisor.process.pid)
        return Exit(Ending.STOPPED)
