"""What happens to a whole command when the world interferes."""

import os
import shlex
import signal
import subprocess

import psutil
import pytest

from batch.files.errors import UserError
from batch.runner.run import RunOptions, run
from tests.runner.toys import (
    PATIENCE_SECONDS,
    Toy,
    ToyJob,
    done,
    is_gone,
    process_at,
    quick,
    wait_until,
)

read = ToyJob.table.read


def wait_for_rows(journal, count):
    wait_until(lambda: journal.exists() and journal.read_text().count("\n") > count)


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_an_interrupt_prints_the_command_that_continues(launch, tmp_path, name):
    toys = [Toy("slow", "stall once", tmp_path / "pid"), *quick(5)]
    command = launch(toys)
    worker = process_at(tmp_path / "pid")
    wait_for_rows(tmp_path / "toys.partial.csv", 5)
    os.killpg(command.pid, getattr(signal, name))
    _, said = command.communicate(timeout=PATIENCE_SECONDS / 2)
    assert command.returncode == 130
    assert "Traceback" not in said
    assert is_gone(worker)
    assert not (tmp_path / "toys.csv").exists()

    continuation = shlex.split(said.splitlines()[-1])
    assert continuation[-1] == "--resume"
    subprocess.run(continuation, check=True)
    assert list(read(tmp_path / "toys.csv")) == done(toys)


def test_workers_and_the_lock_die_with_a_killed_parent(launch, tmp_path):
    output = tmp_path / "toys.csv"
    toys = [*quick(5), Toy("a", "hang", tmp_path / "a"), Toy("b", "hang", tmp_path / "b")]
    command = launch(toys)
    workers = [process_at(tmp_path / "a"), process_at(tmp_path / "b")]
    wait_for_rows(tmp_path / "toys.partial.csv", 5)
    with pytest.raises(UserError, match="another run is writing"):
        run(ToyJob(quick(1)), RunOptions(output))

    family = psutil.Process(command.pid).children(recursive=True)
    assert set(workers) <= set(family)
    command.kill()
    try:
        wait_until(lambda: all(map(is_gone, family)), seconds=10)
    finally:
        for worker in workers:
            if not is_gone(worker):
                worker.kill()
    command.wait()
    assert run(ToyJob(quick(6)), RunOptions(output, resume=True)).reused == 5


@pytest.mark.parametrize(("room", "exit_code"), [(0, 2), (50_000, 1)])
def test_a_full_disk_is_named_and_spoils_nothing(launch, tmp_path, room, exit_code):
    def fill_the_disk():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    output, toys = tmp_path / "toys.csv", quick(400, "long name " * 20)
    ToyJob.table.write(output, done(quick(1, "previous")))
    command = launch(toys, prepare=fill_the_disk)
    _, said = command.communicate(timeout=PATIENCE_SECONDS)
    assert command.returncode == exit_code
    assert said.startswith("error: cannot write")
    assert str(tmp_path) in said.splitlines()[0]
    assert list(read(output)) == done(quick(1, "previous"))

    result = run(ToyJob(toys), RunOptions(output, resume=room > 0))
    assert list(read(output)) == done(toys)
    assert (result.reused > 200) == (room > 0)
