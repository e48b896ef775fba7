"""How many batches to keep on a cluster, whose size may change during a run."""

from collections.abc import Callable

from batch.runner.cluster.connection import Connection
from batch.stopwatch import Stopwatch

# Waiting batches keep workers busy behind a slow link. They also make an adaptive cluster grow,
# which it does when the scheduler holds over 5 s of work for each thread.
BATCHES_A_THREAD = 24
RECOUNT_SECONDS = 1.0
SILENCE_SECONDS = 30


class Capacity:
    def __init__(
        self,
        connection: Connection,
        most_threads: int | None,
        task_cores: int,
        notify: Callable[[str], None],
    ) -> None:
        self._connection = connection
        self._most_threads = most_threads
        self._task_cores = task_cores
        self._notify = notify
        self._threads: int | None = None
        self._ask()

    def batches(self) -> int:
        self._keep_count()
        if self._threads is None:
            return 0
        threads, most = self._threads or 1, self._most_threads
        if self._task_cores > 1:  # a thread stands for a core, and a task occupies only one thread
            return max(1, min(threads, most or threads) // self._task_cores)
        if most is None:
            return BATCHES_A_THREAD * threads
        # A waiting batch would start on any thread that is free.
        return most if threads > most else max(most, 2 * threads)

    def _ask(self) -> None:
        self._count = self._connection.count_threads()
        self._since_asking = Stopwatch()
        self._silence_reported = False

    def _keep_count(self) -> None:
        address, seconds = self._connection.address, self._since_asking.seconds()
        if self._count.done():
            try:
                threads = sum(self._count.result().values())
            except Exception as error:
                raise self._connection.lost() from error
            if threads == 0 and self._threads != 0:
                self._notify(f"Waiting for a worker to join {address}.")
            self._threads = threads
            if seconds > RECOUNT_SECONDS:
                self._ask()
        elif seconds > SILENCE_SECONDS and not self._silence_reported:
            self._silence_reported = True
            self._notify(f"{address} has not answered for {SILENCE_SECONDS} s. Still waiting.")
