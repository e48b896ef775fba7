"""Runs tasks on an existing Dask cluster, in the shape of the local `Pool`.

    this client -> scheduler -> Dask worker (dask_worker.py) -> a pool of one worker

Only this client writes rows, so a batch that Dask runs again after losing a worker counts once.
"""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any

from distributed import Client, Future, KilledWorker
from distributed.comm.addressing import get_address_host_port

from batch.files.errors import UserError
from batch.installation.cores import Core
from batch.records.status import Status
from batch.runner.cluster.dask_tasks import batch_task, inspection
from batch.runner.cluster.dask_worker import SHARED_BATCH_SECONDS, Reply
from batch.runner.job import Failure, RunStoppedError
from batch.runner.pool.pool import TICK_SECONDS, HardLimits
from batch.runner.pool.worker import Work
from batch.runner.task_queue import Finished, QueuedTask, TaskQueue

CONNECT_SECONDS = 2
CLOSE_SECONDS = 0.5
RECOUNT_SECONDS = 1.0  # how often the cluster's workers are counted
LARGEST_BATCH = 2000


class Cluster:
    """Use it with `contextlib.closing`. `UserError` if the cluster is unreachable or unfit."""

    def __init__(
        self,
        address: str,
        work: Work,
        limits: HardLimits,
        core: Core | None,
        most_workers: int | None,
        notify: Callable[[str], None],
    ) -> None:
        self._address = address
        self._dask_task = batch_task(core)
        self._setup = pickle.dumps((work, limits))
        self._most_workers = most_workers
        self._notify = notify
        self._queue = TaskQueue((), SHARED_BATCH_SECONDS, LARGEST_BATCH)
        self._sent: dict[Future[Reply | str], list[QueuedTask]] = {}
        self._answered: SimpleQueue[Future[Reply | str]] = SimpleQueue()
        self._threads: int | None = None
        self._next_count = 0.0
        self._client: Any = _connect(address)
        try:
            self._check_workers(core)
        except BaseException:
            self.close()
            raise

    def run(self, tasks: Iterable[QueuedTask | None]) -> Iterator[list[Finished]]:
        """Yield what has finished, which may be nothing, several times a second."""
        queue = self._queue = TaskQueue(tasks, SHARED_BATCH_SECONDS / 3, LARGEST_BATCH)
        while not queue.exhausted or self._sent:
            if self._client.status != "running":
                raise self._lost()
            # No more batches than threads, so that none queues behind a slow one.
            slots = self._count_slots()
            read_enough = queue.read_ahead(1)
            while queue and len(self._sent) < slots:
                self._submit(queue.take_batch())
                read_enough = queue.read_ahead(1)
            yield self._collect(TICK_SECONDS if read_enough else 0)

    def close(self) -> None:
        """Leave the cluster, which then gives up this client's tasks."""
        with suppress(OSError):
            self._client.close(timeout=CLOSE_SECONDS)

    def _check_workers(self, core: Core | None) -> None:
        answers = self._client.run(inspection(core), on_error="return")
        problems = [
            f"the worker {worker} " + (fault if isinstance(fault, str) else f"failed: {fault!r}")
            for worker, fault in sorted(answers.items())
            if fault is not None and not isinstance(fault, OSError)  # or it has just left
        ]
        if problems:
            raise UserError("\n".join(problems))

    def _count_slots(self) -> int:
        if monotonic() >= self._next_count:
            self._next_count = monotonic() + RECOUNT_SECONDS
            try:
                threads = sum(self._client.nthreads().values())
            except Exception as error:
                raise self._lost() from error
            if threads == 0 and self._threads != 0:
                self._notify(f"Waiting for a worker to join {self._address}.")
            self._threads = threads
        slots = self._threads or 1  # one waiting task tells an adaptive cluster to grow
        return min(slots, self._most_workers or slots)

    def _submit(self, batch: list[QueuedTask]) -> None:
        try:
            arguments = self._setup, pickle.dumps(batch)
            future = self._client.submit(self._dask_task, *arguments, pure=False)
        except Exception as error:
            raise self._lost() from error
        self._sent[future] = batch
        future.add_done_callback(self._answered.put)

    def _collect(self, seconds: float) -> list[Finished]:
        try:
            future = self._answered.get(timeout=seconds)
        except Empty:
            return []
        try:
            reply = future.result(timeout=TICK_SECONDS)
        except TimeoutError:
            # Its worker died with the answer in hand, and Dask is running the batch again.
            future.add_done_callback(self._answered.put)
            return []
        except KilledWorker:
            return self._retry(self._sent.pop(future))
        except (CancelledError, OSError) as error:
            raise self._lost() from error
        except Exception as error:
            raise RunStoppedError(f"on the cluster, {error!r}") from error
        if isinstance(reply, str):
            raise RunStoppedError(reply)
        batch = self._sent.pop(future)
        future.release()
        return self._unpack(batch, reply)

    def _unpack(self, batch: list[QueuedTask], reply: Reply) -> list[Finished]:
        unfinished = {queued.place: queued for queued in batch}
        results = pickle.loads(reply.results)
        finished = [Finished(unfinished.pop(place), result) for place, result in results]
        for _ in finished:
            self._queue.note_time(reply.seconds / len(finished))
        if unfinished:
            next(iter(unfinished.values())).slow = True
            self._queue.put_back(unfinished.values())
        return finished

    def _retry(self, batch: list[QueuedTask]) -> list[Finished]:
        """Queue a batch again that Dask gave up on, because its workers kept dying."""
        first = batch[0]
        first.slow = True
        if first.try_again():
            self._queue.put_back(batch)
            return []
        self._queue.put_back(batch[1:])
        return [Finished(first, Failure(Status.ERROR, "its worker died twice", 0.0, 0))]

    def _lost(self) -> RunStoppedError:
        return RunStoppedError(f"the connection to the scheduler {self._address} is lost")


class _Client(Client):
    def __del__(self) -> None:
        """Dask's own would stall the exit after a failed connection, and print a traceback."""


def _connect(address: str) -> Any:
    # Dask logs tracebacks for the failures that are put into words here.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        get_address_host_port(address)
    except (ValueError, NotImplementedError) as error:
        message = f"--scheduler takes an address such as tcp://127.0.0.1:8786, not {address!r}"
        raise UserError(message) from error
    try:
        client: Callable[..., Client] = _Client
        return client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        cause: BaseException = error
        while cause.__cause__:
            cause = cause.__cause__
        raise UserError(f"cannot reach a Dask scheduler at {address}: {cause}") from error
