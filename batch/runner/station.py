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

from batch.cores import Core
from batch.version import VERSION

IDLE_SECONDS = 1.0  # an agent that no batch has claimed by then is let go


class Reply(NamedTuple):
    news: list[bytes]  # pickled `agent.News`
    seconds: float
    agent_died: bool


class UnfitError(Exception):
    """This worker would not give the rows that the client would."""


def check_fitness(version: str, core: Core | None) -> None:
    if version != VERSION:
        raise UnfitError(f"it has puzzle-batch {VERSION}, and this machine has {version}")
    if core and not core.is_compiled():
        raise UnfitError(f"its core is not compiled ({core.folder})")


def run_batch(version: str, core: Core | None, setup: bytes, batch: bytes) -> Reply:
    """The Dask task. `setup` is the pickled work and limits, and `batch` the pickled orders."""
    try:
        check_fitness(version, core)  # again, for a worker that joined after the run began
    except UnfitError as error:
        raise UnfitError(f"the worker {get_worker().address} is unfit: {error}") from None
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
            [sys.executable, "-P", "-m", "batch.runner.agent"],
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
