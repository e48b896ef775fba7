"""A real command is stopped for longer than its time limit, and then continued."""

import csv
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import psutil
import pytest

from tests.runner.toys import PATIENCE_SECONDS, ROOT, Toy, ToyJob, done, process_at, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no Ctrl-Z")

LIMIT = 1.0
STOP_SECONDS = 1.3
WAITING_SOLVER = "echo $$ > pid~; mv pid~ pid; until [ -e go ]; do sleep 0.05; done; echo R"


@contextmanager
def solving(folder, level, *options):
    (folder / "level.xsb").write_text(level)
    command = [sys.executable, ROOT / "cli.py", "solve-all", "level.xsb", "--output=rows.csv"]
    with psutil.Popen(
        [*command, f"--timeout={LIMIT}", *options],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        process_group=0,
    ) as run:
        try:
            yield run
            run.wait(PATIENCE_SECONDS)
        finally:
            if run.is_running():
                run.kill()


def stop_and_continue(run, busy_process):
    os.killpg(run.pid, signal.SIGTSTP)
    wait_until(lambda: busy_process.status() == psutil.STATUS_STOPPED, seconds=5)
    time.sleep(STOP_SECONDS)
    os.killpg(run.pid, signal.SIGCONT)


def only_row(folder):
    (row,) = csv.DictReader((folder / "rows.csv").read_text().splitlines())
    return row


def test_an_outside_command_stops_too_and_keeps_its_time(tmp_path):
    solver = shlex.join(["sh", "-c", WAITING_SOLVER])
    with solving(tmp_path, "#####\n#@$.#\n#####", f"--command=mine={solver}") as run:
        stop_and_continue(run, process_at(tmp_path / "pid"))
        (tmp_path / "go").touch()
    assert only_row(tmp_path)["status"] == "solved"


def test_a_worker_stops_too_and_keeps_its_time(launch, tmp_path):
    toys = [Toy("it", "wait in folder", tmp_path)]
    run = launch(toys, "--seconds=0.01")  # which is killed after a second
    stop_and_continue(run, process_at(tmp_path / "pid"))
    time.sleep(0.1)  # for the pool to look at its limits
    (tmp_path / "go").touch()
    run.wait(PATIENCE_SECONDS)
    assert list(ToyJob.table.read(tmp_path / "toys.csv")) == done(toys)
