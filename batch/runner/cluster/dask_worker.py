"""What runs inside a Dask worker. Dask cannot stop a task, so each batch goes to a local pool."""

import pickle
import threading
from time import monotonic
from typing import Any, NamedTuple

from distributed import get_worker

from batch.runner.cluster.compatibility import Requirements
from batch.runner.job import Failure
from batch.runner.pool.pool import Pool
from batch.runner.task_queue import Finished, QueuedTask

# Results travel only when their batch ends, so a batch of several tasks is cut off here.
SHARED_BATCH_SECONDS = 1.5
IDLE_SECONDS = 1.0  # a pool that gets no new batch by then is closed

_idle_pools: dict[Pool, tuple[bytes, threading.Timer]] = {}
_idle_lock = threading.Lock()


class Reply(NamedTuple):
    results: list[tuple[int, list[Any] | Failure]]  # each with its task's place
    seconds: float


def run_batch(requirements: Requirements, setup: bytes, batch: bytes) -> bytes:
    """From the pickled work and limits, and the pickled tasks, to a pickled `Reply`."""
    if not requirements.are_met_here():
        raise RuntimeError(f"the worker {get_worker().address} has another puzzle-batch")
    started, pool = monotonic(), _take_pool(setup)
    try:
        finished = _run(pool, pickle.loads(batch))
    finally:
        _keep_idle(pool, setup)
    results = [(queued.place, result) for queued, result in finished]
    return pickle.dumps(Reply(results, monotonic() - started))


def _run(pool: Pool, batch: list[QueuedTask]) -> list[Finished]:
    finished, cut_off = [], monotonic() + SHARED_BATCH_SECONDS
    for some in pool.run(batch):
        finished += some
        if _is_cancelled() or (len(batch) > 1 and monotonic() > cut_off):
            pool.close()
            break
    return finished


def _is_cancelled() -> bool:
    """Whether the client has given this task up, or has died."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is None or task.state == "cancelled"


def _take_pool(setup: bytes) -> Pool:
    with _idle_lock:
        for pool, (its_setup, timer) in _idle_pools.items():
            if its_setup == setup:
                timer.cancel()
                del _idle_pools[pool]
                return pool
    work, limits = pickle.loads(setup)
    return Pool(work, limits, size=1)


def _keep_idle(pool: Pool, setup: bytes) -> None:
    timer = threading.Timer(IDLE_SECONDS, _close_if_idle, [pool])
    timer.daemon = True
    with _idle_lock:
        _idle_pools[pool] = setup, timer
    timer.start()


def _close_if_idle(pool: Pool) -> None:
    with _idle_lock:
        if _idle_pools.pop(pool, None):
            pool.close()
