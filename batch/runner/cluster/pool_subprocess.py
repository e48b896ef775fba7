"""The local pool as a program of its own, fed through its standard input by a Dask worker.

Dask can neither time a task out nor stop one, and its workers may not use `multiprocessing`.

In, pickled: the work and its limits, then any number of batches.
Out, for each batch: `News` several times a second, then None.
"""

import os
import pickle
import signal
import sys
from contextlib import closing, suppress
from time import monotonic
from typing import Any, BinaryIO

from batch.runner.job import Failure
from batch.runner.pool.pool import Pool
from batch.runner.task_queue import QueuedTask

News = list[tuple[int, list[Any] | Failure]]  # the places and results of the tasks just finished

# Answers travel only when their batch ends, so a batch of several tasks is cut off here.
SHARED_BATCH_SECONDS = 1.5


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    work, limits = pickle.load(requests)
    with closing(Pool(work, limits, size=1)) as pool:
        while True:
            _run_batch(pool, pickle.load(requests), replies)
            _send(replies, None)


def _run_batch(pool: Pool, batch: list[QueuedTask], replies: BinaryIO) -> None:
    cut_off = monotonic() + SHARED_BATCH_SECONDS
    for finished in pool.run(batch):
        # Sent even when empty: the write fails once the Dask worker is dead, which ends this.
        _send(replies, pickle.dumps([(order.place, result) for order, result in finished]))
        if len(batch) > 1 and monotonic() > cut_off:
            pool.close()
            return


def _send(replies: BinaryIO, news: bytes | None) -> None:
    pickle.dump(news, replies)
    replies.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the Dask worker to act on
    with suppress(EOFError, OSError), os.fdopen(os.dup(1), "wb") as private_output:
        os.dup2(2, 1)  # so that a task's printing cannot garble the replies
        serve(sys.stdin.buffer, private_output)
