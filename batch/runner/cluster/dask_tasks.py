"""The two functions that a client sends to Dask workers.

They are closures over plain values, so they travel as code and not as names to import. The
scheduler then needs no puzzle-batch, and a worker without it says so instead of crashing.
"""

from collections.abc import Callable
from dataclasses import astuple
from typing import TYPE_CHECKING

from batch.installation.cores import Core
from batch.version import VERSION

if TYPE_CHECKING:
    from batch.runner.cluster.dask_worker import Reply


def inspection(core: Core | None) -> Callable[[], str | None]:
    """A function that says why its worker would not give this client's rows, if it would not."""
    wanted_version, wanted_core = VERSION, core and astuple(core)

    def inspect_worker() -> str | None:
        try:
            from batch import version
            from batch.installation import cores
        except ImportError:
            return "does not have puzzle-batch installed"
        if wanted_version != version.VERSION:
            return f"has puzzle-batch {version.VERSION}, and this machine has {wanted_version}"
        if wanted_core and not cores.Core(*wanted_core).is_compiled():
            return "has an uncompiled core: install puzzle-batch there with a C compiler at hand"
        return None

    return inspect_worker


def batch_task(core: Core | None) -> "Callable[[bytes, bytes], Reply | str]":
    """The Dask task: runs a batch, or says why a worker that joined late is unfit."""
    inspect_worker = inspection(core)

    def puzzle_batch(setup: bytes, batch: bytes) -> "Reply | str":
        if fault := inspect_worker():
            from distributed import get_worker

            return f"the worker {get_worker().address} {fault}"
        from batch.runner.cluster import dask_worker

        return dask_worker.run_batch(setup, batch)

    return puzzle_batch
