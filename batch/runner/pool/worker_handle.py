"""What the pool knows of one worker: its process, its batch and its running task."""

from collections import deque
from functools import partial

from batch.runner.child.process import ChildProcess
from batch.runner.pool.worker import Work, serve
from batch.runner.task_queue import QueuedTask
from batch.stopwatch import Stopwatch


class WorkerHandle(ChildProcess):
    def __init__(self, work: Work) -> None:
        super().__init__(partial(serve, work))
        self.ready = False
        self.batch: deque[QueuedTask] = deque()  # the first is running
        self.batch_cut_short = False
        self.start_clock()

    @property
    def task_seconds(self) -> float:
        return self._stopwatch.seconds()

    def give(self, batch: list[QueuedTask]) -> None:
        self.batch.extend(batch)
        self.batch_cut_short = False
        self.start_clock()
        self.send([queued.task for queued in batch])

    def ask_to_stop(self) -> None:
        self.send([])  # as a batch, it is harmless to a worker that has just finished

    def start_clock(self) -> None:
        self._stopwatch = Stopwatch()
        self.count = 0
