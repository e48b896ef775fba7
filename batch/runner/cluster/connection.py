"""The link to a Dask scheduler. Once it is open, nothing here waits for the network."""

import asyncio
import concurrent.futures
import pickle
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any
from uuid import uuid4

from distributed import Client
from distributed.comm.addressing import get_address_host_port

from batch.files.errors import UserError
from batch.runner.job import RunStoppedError

CONNECT_SECONDS = 5
CLOSE_SECONDS = 2

Pending = concurrent.futures.Future


class Connection:
    def __init__(self, address: str) -> None:
        self.address = address
        self.client = _connect(address)

    def submit(self, function: Callable[..., bytes], *arguments: object) -> Pending[bytes]:
        """Have a worker call a module's function, and fetch the result when there is one.

        The call travels as a pickle that only the worker loads. So the scheduler needs no
        puzzle-batch, and no bytecode is sent, which would crash another version of Python.
        """
        call = pickle.dumps(_Call(function, arguments))
        try:
            future = self.client.submit(pickle.loads, call, key=f"puzzle-batch-{uuid4().hex}")
        except Exception as error:
            raise self.lost() from error

        async def fetch() -> Any:
            try:
                return await future
            finally:
                future.release()

        return self._in_background(fetch)

    def count_threads(self) -> Pending[dict[str, int]]:
        """Each worker's number of threads."""
        return self._in_background(self.client.nthreads)

    def check(self) -> None:
        if self.client.status != "running":
            raise self.lost()

    def lost(self) -> RunStoppedError:
        return RunStoppedError(f"the connection to the scheduler {self.address} is lost")

    def close(self) -> None:
        with suppress(OSError):
            self.client.close(timeout=CLOSE_SECONDS)

    def _in_background(self, request: Callable[[], Awaitable[Any]]) -> Pending[Any]:
        async def on_dasks_loop() -> Any:
            return await request()  # called there, Dask's methods are asynchronous

        return asyncio.run_coroutine_threadsafe(on_dasks_loop(), self.client.loop.asyncio_loop)


class _Call:
    """Unpickling this makes the call."""

    def __init__(self, function: Callable[..., object], arguments: tuple[object, ...]) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Any, ...]:
        return self._call


class _Client(Client):
    def __del__(self) -> None:
        """Dask's own would stall the exit after a failed connection, and print a traceback."""


def _connect(address: str) -> Any:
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
