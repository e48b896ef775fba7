"""Runs pickled toys the way a command runs its job: `toy_command.py TOYS OUTPUT [--resume]`."""

import pickle
from pathlib import Path

import typer

from batch.commands.exits import guarded
from batch.commands.running import Resume, Scheduler, run_with_progress
from batch.runner.run import RunOptions
from tests.runner.toys import ToyJob


def main(
    toys: Path,
    output: Path,
    resume: Resume = False,
    scheduler: Scheduler = None,
    seconds: float | None = None,
):
    job = ToyJob(pickle.loads(toys.read_bytes()), seconds)
    run_with_progress(job, RunOptions(output, 2, resume, scheduler), quiet=True, unit="toy")


if __name__ == "__main__":
    app = typer.Typer()
    app.command()(guarded(main))
    app()
