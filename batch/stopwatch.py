"""The clock of every time limit. It stands still while its process is stopped, as by Ctrl-Z."""

from time import perf_counter, process_time

STOP_SECONDS = 0.5  # a longer wait between two readings is taken for a stop


class Stopwatch:
    """Read it several times a second: it notices a stop afterwards, with no signal handler."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._wall, self._cpu = perf_counter(), process_time()

    def seconds(self) -> float:
        wall, cpu = perf_counter(), process_time()
        passed, computed = wall - self._wall, cpu - self._cpu
        self._seconds += computed if passed - computed > STOP_SECONDS else passed
        self._wall, self._cpu = wall, cpu
        return self._seconds
