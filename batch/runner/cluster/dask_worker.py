"""What runs inside a Dask worker: it keeps agents, and passes batches through them unopened."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from distributed import get_worker

IDLE_SECONDS = 1.0  # an agent that no batch has claimed by then is let go


class Reply(NamedTuple):
    news: list[bytes]  # pickled `agent.News`
    seconds: float
    agent_died: bool


def run_batch(setup: bytes, batch: bytes) -> Reply:
    """`setup` is the pickled work and limits, and `batch` the pickled orders."""
    agent = _claim_agent(setup)
    started, news, died = monotonic(), [], False
    try:
        agent.send(batch)
        while (piece := agent.receive()) is not None and not _is_cancelled():
            news.append(piece)
    except (EOFError, OSError, pickle.UnpicklingError):
        died = True
    if died or piece is not None:
        agent.dismiss()
    else:
        _rest(agent)
    return Reply(news, monotonic() - started, died)


def _is_cancelled() -> bool:
    """Whether the client has given this task up, or has died."""
    worker = get_worker()
    task = worker.state.tasks.get(worker.get_current_task())
    return task is None or task.state == "cancelled"


class _Agent:
    def __init__(self, setup: bytes) -> None:
        self.setup = setup
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "batch.runner.cluster.pool_subprocess"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        assert self._process.stdin
        assert self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        with suppress(OSError):  # if it is dead already, the first batch finds that out
            self.send(setup)

    def send(self, pickled: bytes) -> None:
        self._requests.write(pickled)
        self._requests.flush()

    def receive(self) -> bytes | None:
        piece: bytes | None = pickle.load(self._replies)
        return piece

    def dismiss(self) -> None:
        """Close its pipes, at which it kills its worker and ends."""
        for pipe in (self._requests, self._replies):
            with suppress(OSError):
                pipe.close()
        self._process.wait()


_resting: dict[_Agent, threading.Timer] = {}
_resting_lock = threading.Lock()


def _claim_agent(setup: bytes) -> _Agent:
    with _resting_lock:
        for agent in _resting:
            if agent.setup == setup:
                _resting.pop(agent).cancel()
                return agent
    return _Agent(setup)


def _rest(agent: _Agent) -> None:
    timer = threading.Timer(IDLE_SECONDS, _retire, [agent])
    timer.daemon = True
    with _resting_lock:
        _resting[agent] = timer
    timer.start()


def _retire(agent: _Agent) -> None:
    with _resting_lock:
        unclaimed = _resting.pop(agent, None)
    if unclaimed:
        agent.dismiss()
