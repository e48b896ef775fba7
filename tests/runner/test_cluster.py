"""Runs on a real Dask scheduler and real worker processes, all on 127.0.0.1."""

import json
import os
import socket
import subprocess
import sys

import psutil
import pytest

from batch.files.errors import UserError
from batch.installation.cores import MAZE, SOKOBAN, Core
from batch.jobs.maze.stats.job import MazeStatsJob, Sweep
from batch.jobs.sokoban.solve.job import SolveJob, SolveRequest
from batch.records.solve_row import SOLVE_TABLE
from batch.runner.job import RunStoppedError
from batch.runner.run import RunOptions, run
from batch.sokoban.generator import generate
from batch.sokoban.solving import Limits
from tests.runner.toys import ROOT, Toy, ToyJob, done, is_gone, process_at, quick, wait_until

distributed = pytest.importorskip("distributed", reason="needs the cluster extra")
read = ToyJob.table.read


class DaskProcesses:
    def __init__(self, folder):
        self._folder = folder
        self._processes = []
        contact = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", folder, "--port=0", f"--scheduler-file={contact}")
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def add_worker(self, code=ROOT):
        return self._start("worker", code, self.address, "--nthreads=1", "--no-nanny")

    def wait_for_workers(self, count):
        with distributed.Client(self.address, set_as_default=False) as client:
            wait_until(lambda: len(client.nthreads()) == count)

    def _start(self, role, code, *options):
        local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
        with (self._folder / f"{len(self._processes)}.log").open("w") as log:
            process = subprocess.Popen(
                [sys.executable, "-m", f"distributed.cli.dask_{role}", *options, *local],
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


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """A cluster that each test finds, and leaves, with one worker."""
    processes = DaskProcesses(tmp_path_factory.mktemp("dask"))
    try:
        processes.add_worker()
        processes.wait_for_workers(1)
        yield processes
    finally:
        processes.close()


@pytest.fixture
def options(dask, tmp_path):
    return RunOptions(tmp_path / "toys.csv", scheduler=dask.address)


def needs_compiled(core):
    return pytest.mark.skipif(not core.is_compiled(), reason="a cluster needs the compiled core")


@needs_compiled(SOKOBAN)
def test_losing_one_of_two_workers_leaves_the_rows_of_a_local_run(dask, options, tmp_path):
    levels = tmp_path / "levels.xsb"
    levels.write_text("\n\n".join("\n".join(generate(seed).rows) for seed in range(60)))
    request = SolveRequest([levels], ["auto", "backtracking"], Limits(60, max_states=5000))
    local = run(SolveJob(request), RunOptions(tmp_path / "local.csv"))
    doomed = psutil.Process(dask.add_worker().pid)
    dask.wait_for_workers(2)
    job, orphans = SolveJob(request), []

    def kill_mid_run(rows):
        if rows >= 5 and not orphans:
            orphans.extend(doomed.children(recursive=True))
            if orphans:
                doomed.kill()

    run(job, options, kill_mid_run)
    assert orphans
    wait_until(lambda: all(map(is_gone, orphans)))
    timeless = [
        [row._replace(seconds=0) for row in SOLVE_TABLE.read(report)]
        for report in (local.report, options.output)
    ]
    assert len(timeless[0]) == 120
    assert timeless[0] == timeless[1]


@needs_compiled(MAZE)
def test_mazes_and_their_summary_equal_the_local_ones(options, tmp_path):
    run(MazeStatsJob(Sweep(seeds=600)), RunOptions(tmp_path / "local.csv"))
    run(MazeStatsJob(Sweep(seeds=600)), options)
    for ending in (".csv", "_counts.csv", "_summary.csv"):
        assert (tmp_path / f"toys{ending}").read_text() == (tmp_path / f"local{ending}").read_text()


def test_limits_are_hard_and_cost_only_their_task(options, tmp_path):
    faulty = [Toy("timeout", "hang"), Toy("error", "crash", tmp_path / "tries")]
    toys = [*quick(30), *faulty, Toy("noisy", "print"), *quick(5)]
    run(ToyJob(toys, seconds=0.01), options)
    rows = list(read(options.output))
    assert rows[30:32] == [("timeout", "timeout"), ("error", "error")]
    assert rows[:30] + rows[32:] == done(toys[:30] + toys[32:])


def test_a_killed_client_leaves_nothing_running_and_resumes_locally(options, launch, tmp_path):
    toys = [*quick(30), Toy("slow", "stall once", tmp_path / "pid")]
    command = launch(toys, "--scheduler", options.scheduler)
    worker = process_at(tmp_path / "pid")
    command.kill()
    wait_until(lambda: is_gone(worker), seconds=20)
    command.wait()
    assert run(ToyJob(toys), RunOptions(options.output, resume=True)).reused > 0
    assert list(read(options.output)) == done(toys)


def test_an_uncompiled_worker_is_named_before_any_work(options):
    job = ToyJob(quick(1))
    job.core = Core("never_built", "batch/never_built")
    with pytest.raises(UserError, match=r"worker tcp://127.0.0.1:\d+ has an uncompiled core"):
        run(job, options)
    assert not list(options.output.parent.iterdir())


@pytest.mark.parametrize(
    ("version_file", "problem"),
    [('VERSION = "0.0.1"', "has puzzle-batch 0.0.1"), ("raise ImportError", "does not have")],
)
def test_an_unfit_worker_is_named_whenever_it_joins(dask, options, tmp_path, version_file, problem):
    package = tmp_path / "other" / "batch"
    package.mkdir(parents=True)
    for name, text in {
        "__init__": "",
        "installation": "cores = None",
        "version": version_file,
    }.items():
        (package / f"{name}.py").write_text(text)
    message, late_workers = rf"the worker tcp://127.0.0.1:\d+ {problem}", []

    def join_mid_run(_):
        if not late_workers:
            late_workers.append(dask.add_worker(package.parent))

    try:
        with pytest.raises(RunStoppedError, match=message):
            run(ToyJob([Toy("slow", "sleep", 60), *quick(1)]), options, join_mid_run)
        with pytest.raises(UserError, match=message) as refusal:
            run(ToyJob(quick(1)), options)
        assert refusal.type is UserError
    finally:
        late_workers[0].kill()
        dask.wait_for_workers(1)


def test_a_lost_scheduler_stops_the_run(tmp_path):
    dask, notices = DaskProcesses(tmp_path), []

    def kill_the_scheduler(notice):
        notices.append(notice)
        dask.close()

    options = RunOptions(tmp_path / "toys.csv", scheduler=dask.address)
    try:
        with pytest.raises(RunStoppedError, match=f"scheduler {dask.address} is lost"):
            run(ToyJob(quick(1)), options, None, kill_the_scheduler)
    finally:
        dask.close()
    assert notices == [f"Waiting for a worker to join {dask.address}."]


def test_an_unreachable_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("batch.runner.cluster.client.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UserError, match=f"cannot reach a Dask scheduler at {address}"):
            run(ToyJob(quick(1)), RunOptions(tmp_path / "toys.csv", scheduler=address))


@pytest.mark.parametrize("address", ["", "127.0.0.1", "tcp://127.0.0.1:x", "foo://127.0.0.1:1"])
def test_a_malformed_address_is_refused(tmp_path, address):
    with pytest.raises(UserError, match="--scheduler takes an address such as"):
        run(ToyJob(quick(1)), RunOptions(tmp_path / "toys.csv", scheduler=address))


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "batch.runner.cluster.client", raising=False)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UserError, match=r"pip install 'puzzle-batch\[cluster\]'"):
        run(ToyJob(quick(1)), RunOptions(tmp_path / "toys.csv", scheduler="unused"))
