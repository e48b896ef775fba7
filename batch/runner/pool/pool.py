"""A process pool whose time and memory limits are real: the parent kills what overruns them.

Each worker has a private pipe, so killing one cannot wedge another. Cheap tasks go out in
batches, but each is answered on its own, and each answer starts the next task's clock.
"""

import sys
from collections.abc import Iterable, Iterator
from multiprocessing.connection import wait
from time import monotonic, sleep
from typing import Any, NamedTuple

from batch.records.status import Status
from batch.runner.job import Failure, RunStoppedError
from batch.runner.machine import resident_mb
from batch.runner.pool.worker import BATCH_SECONDS, MessageType, Work
from batch.runner.pool.worker_handle import WorkerHandle
from batch.runner.task_queue import Finished, QueuedTask, TaskQueue

TICK_SECONDS = 0.05  # how often limits are checked
LARGEST_BATCH = 250
SLOW_SECONDS = 2.5 * BATCH_SECONDS  # past this, the tasks behind a task go to other workers
LONGEST_PAUSE_SECONDS = 0.01
FAILED_STARTS_ALLOWED = 5
MOST_WORKERS_ON_WINDOWS = 60  # which waits on 63 pipes at most
EXIT_SECONDS = 1.0  # for a worker whose pipe has closed to exit with its own code


class HardLimits(NamedTuple):
    """Where a worker is killed; None is no limit."""

    seconds: float | None = None
    memory_mb: float | None = None

    @classmethod
    def past(cls, seconds: float | None, memory_mb: int | None) -> "HardLimits":
        """Leave a task with these limits room to stop itself, and to report its counts."""
        return cls(
            None if seconds is None else 1.05 * seconds + 1,
            None if memory_mb is None else 1.5 * memory_mb + 200,
        )


class Pool:
    """Use it with `contextlib.closing`. Workers start when there is work for them."""

    def __init__(self, work: Work, limits: HardLimits, size: int) -> None:
        self._work = work
        self._limits = limits
        self._size = min(size, MOST_WORKERS_ON_WINDOWS) if sys.platform == "win32" else size
        self._workers: list[WorkerHandle] = []
        self._queue = TaskQueue((), BATCH_SECONDS, LARGEST_BATCH)
        self._finished: list[Finished] = []
        self._failed_starts = 0
        self._next_check = 0.0

    @property
    def progress(self) -> int:
        """The sum of the counts that the running tasks last reported."""
        return sum(worker.count for worker in self._busy())

    def run(
        self, tasks: Iterable[QueuedTask | None], wait_seconds: float = TICK_SECONDS
    ) -> Iterator[list[Finished]]:
        """Yield what has finished, which may be nothing, after `wait_seconds` at the latest."""
        self._queue = TaskQueue(tasks, BATCH_SECONDS / 2, LARGEST_BATCH)
        while not self._queue.exhausted or self._busy():
            self._dispatch()
            read_enough = self._queue.read_ahead(self._size + len(self._workers))
            self._dispatch()
            if read_enough:
                self._let_answers_gather()
            may_wait = read_enough and (self._queue or self._busy())
            self._poll(wait_seconds if may_wait else 0)
            finished, self._finished = self._finished, []
            yield finished

    def stop(self, within_seconds: float) -> list[Finished]:
        """End a run early: ask the running tasks to stop, and return those that do so in time."""
        deadline = monotonic() + within_seconds
        for worker in self._busy():
            worker.ask_to_stop()
        while self._busy() and monotonic() < deadline:
            self._poll(TICK_SECONDS)
        self.close()
        finished, self._finished = self._finished, []
        return finished

    def close(self) -> None:
        """Kill the workers, whatever they are doing. A later `run` starts new ones."""
        workers, self._workers = self._workers, []
        for worker in workers:
            worker.process.kill()
        for worker in workers:
            worker.close()

    def _busy(self) -> list[WorkerHandle]:
        return [worker for worker in self._workers if worker.batch]

    def _dispatch(self) -> None:
        for worker in self._workers:
            if self._queue and worker.ready and not worker.batch:
                worker.give(self._queue.take_batch())
        needed = min(self._size, len(self._busy()) + len(self._queue))
        while len(self._workers) < needed:
            self._workers.append(WorkerHandle(self._work))

    def _let_answers_gather(self) -> None:
        """Sleep while every worker has plenty to do: waking for each answer is costly."""
        queued = min((len(worker.batch) - 1 for worker in self._busy()), default=0)
        if queued > 1:
            sleep(min(LONGEST_PAUSE_SECONDS, queued * self._queue.task_seconds / 4))

    def _poll(self, seconds: float) -> None:
        readable = wait([worker.pipe for worker in self._workers], seconds)
        for worker in list(self._workers):
            if worker.pipe in readable:
                self._read_messages(worker)
        if monotonic() >= self._next_check:
            self._next_check = monotonic() + TICK_SECONDS
            for worker in self._busy():
                self._check_limits(worker)

    def _read_messages(self, worker: WorkerHandle) -> None:
        try:
            while self._handle(worker, worker.pipe.recv()) and worker.pipe.poll():
                pass
        except (EOFError, OSError):
            self._on_worker_exit(worker)

    def _handle(self, worker: WorkerHandle, message: tuple[Any, ...]) -> bool:
        """Act on one message, and say whether more may follow it."""
        match message:
            case MessageType.DONE, result, seconds, last:
                self._finished.append(Finished(worker.batch.popleft(), result))
                self._queue.note_time(seconds)
                worker.start_clock()
                if last:
                    self._queue.put_back(worker.batch)
                    worker.batch.clear()
                elif worker.batch_cut_short:
                    # It was only starved of CPU, and goes on with tasks that others now have.
                    self._remove(worker)
            case MessageType.PROGRESS, count:
                worker.count = count
            case (MessageType.READY,):
                worker.ready = True
                self._failed_starts = 0
        return bool(worker.batch)

    def _check_limits(self, worker: WorkerHandle) -> None:
        seconds = worker.task_seconds
        if seconds < TICK_SECONDS:
            return
        if seconds > SLOW_SECONDS and len(worker.batch) > 1:
            running = worker.batch.popleft()
            self._queue.put_back(worker.batch)
            worker.batch.clear()
            worker.batch.append(running)
            worker.batch_cut_short = True
        most_seconds, most_mb = self._limits
        if most_seconds is not None and seconds > most_seconds:
            self._fail(worker, Status.TIMEOUT, "killed: it did not stop at the time limit")
            self._remove(worker)
        elif most_mb is not None and (used_mb := resident_mb(worker.process.pid)) > most_mb:
            self._fail(worker, Status.MEMORY, f"killed: it had grown to {used_mb:.0f} MB")
            self._remove(worker)

    def _on_worker_exit(self, worker: WorkerHandle) -> None:
        """Deal with a worker that died by itself, or was killed from outside."""
        running = worker.batch.popleft() if worker.batch else None
        seconds = worker.task_seconds
        worker.has_exited(EXIT_SECONDS)
        ending = self._remove(worker)
        if running and running.try_again():
            self._queue.put_back([running])
        elif running:
            failure = Failure(
                Status.ERROR, f"its worker died twice ({ending})", seconds, worker.count
            )
            self._finished.append(Finished(running, failure))
        elif not worker.ready:
            self._failed_starts += 1
            if self._failed_starts >= FAILED_STARTS_ALLOWED + self._size:
                raise RunStoppedError(f"worker processes die as they start ({ending})")

    def _fail(self, worker: WorkerHandle, status: Status, detail: str) -> None:
        failure = Failure(status, detail, worker.task_seconds, worker.count)
        self._finished.append(Finished(worker.batch.popleft(), failure))

    def _remove(self, worker: WorkerHandle) -> str:
        self._workers.remove(worker)
        self._queue.put_back(worker.batch)
        worker.batch.clear()
        return worker.close()
