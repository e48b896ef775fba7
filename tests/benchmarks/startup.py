"""How long each command takes to import itself and print its help."""

from functools import partial

from batch.commands.app import COMMANDS
from tests.benchmarks.harness import best_seconds, figure, finish, run_cli


def starts_quickly(name):
    seconds = best_seconds(partial(run_cli, name, "--help"))
    return figure(f"cli.py {name} --help", seconds, "s", at_most=0.5)


if __name__ == "__main__":
    finish(*map(starts_quickly, COMMANDS))
