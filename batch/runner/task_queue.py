"""The tasks that wait for a worker, read from their stream only a little ahead of need."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

from batch.runner.job import Failure

READING_SECONDS = 0.02  # the longest that reading keeps the parent from its workers
RECENT_WEIGHT = 0.1  # of the latest task, in the running mean of their times
TRIES = 2


@dataclass(slots=True)
class QueuedTask:
    """A task, with its place in the report."""

    place: int
    task: Any
    crashes: int = 0
    slow: bool = False  # known to be, so that it travels alone

    def try_again(self) -> bool:
        """Count a crash, and say whether the task gets another try."""
        self.crashes += 1
        return self.crashes < TRIES


class Finished(NamedTuple):
    queued: QueuedTask
    result: list[Any] | Failure


class TaskQueue:
    """Hands out batches that are expected to take `batch_seconds`.

    The stream may give None for "nothing yet", so that a long search for the next task does
    not keep the deadlines from being watched.
    """

    def __init__(
        self, stream: Iterable[QueuedTask | None], batch_seconds: float, largest: int
    ) -> None:
        self.task_seconds = batch_seconds
        self._stream = iter(stream)
        self._stream_ended = False
        self._waiting: deque[QueuedTask] = deque()
        self._batch_seconds = batch_seconds
        self._largest = largest

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def exhausted(self) -> bool:
        return self._stream_ended and not self._waiting

    def read_ahead(self, batches: int) -> bool:
        """Read until this many batches wait; False if there was no time to get that far."""
        wanted = batches * self._batch_size()
        stop = monotonic() + READING_SECONDS
        while len(self._waiting) < wanted and not self._stream_ended:
            try:
                if queued := next(self._stream):
                    self._waiting.append(queued)
            except StopIteration:
                self._stream_ended = True
            if monotonic() > stop:
                return False
        return True

    def take_batch(self) -> list[QueuedTask]:
        size = self._batch_size()
        batch = [self._waiting.popleft()]
        while self._waiting and len(batch) < size and not (batch[0].slow or self._waiting[0].slow):
            batch.append(self._waiting.popleft())
        return batch

    def put_back(self, tasks: Iterable[QueuedTask]) -> None:
        self._waiting.extendleft(reversed(list(tasks)))

    def note_time(self, task_seconds: float) -> None:
        # Capped, so that one slow task does not shrink the batches of hundreds of quick ones.
        capped = min(task_seconds, self._batch_seconds)
        self.task_seconds += RECENT_WEIGHT * (capped - self.task_seconds)

    def _batch_size(self) -> int:
        fitting = self._batch_seconds / max(self.task_seconds, 1e-9)
        return max(1, min(self._largest, int(fitting)))
