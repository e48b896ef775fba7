"""A real Dask scheduler and real worker processes, all on 127.0.0.1."""

import json
import os
import subprocess
import sys

import pytest

from batch.runner.run import RunOptions
from tests.runner.toys import ROOT, wait_until


class DaskProcesses:
    def __init__(self, folder):
        self._folder = folder
        self._processes = []

    def start(self):
        contact = self._folder / "scheduler.json"
        # The scheduler's code is an empty folder, since it must not need puzzle-batch.
        self._start("scheduler", self._folder, "--port=0")
        self.add_worker()
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]
        self.wait_for_workers(1)

    def add_worker(self, code=ROOT):
        return self._start("worker", code, "--nthreads=1", "--no-nanny")

    def wait_for_workers(self, count):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == count)

    def _start(self, role, code, *options):
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *options, *local]
        with (self._folder / f"{len(self._processes)}.log").open("w") as log:
            process = subprocess.Popen(
                [*command, "--scheduler-file=scheduler.json"],
                cwd=self._folder,
                env={**os.environ, "PYTHONPATH": str(code), "DASK_TEMPORARY_DIRECTORY": "."},
                stderr=log,
            )
        self._processes.append(process)
        return process

    def close(self):
        for process in self._processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="session")
def dask(tmp_path_factory):
    """A cluster that each test finds, and leaves, with one worker."""
    pytest.importorskip("distributed", reason="needs the cluster extra")
    processes = DaskProcesses(tmp_path_factory.mktemp("dask"))
    try:
        processes.start()
        yield processes
    finally:
        processes.close()


@pytest.fixture
def options(dask, tmp_path):
    return RunOptions(tmp_path / "toys.csv", scheduler=dask.address)
