"""Reads the `NAME=COMMAND` entries of `--command` and of `--commands` files."""

import re
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from batch.files.decoding import open_text, plain_spaces
from batch.files.errors import UserError, refuse_any
from batch.jobs.sokoban.external.solver import ExternalSolver
from batch.runner.external.command_line import require_program, split_command, without_comment
from batch.sokoban.solving import SOLVERS

LONGEST_NAME = 60
LONGEST_FILE = 1_000_000
EXAMPLE = "mine=python my_solver.py {level}"
# In `python solve.py --depth=3` the `=` belongs to an option, and the name was left out.
PART_OF_A_COMMAND = re.compile(r"\s-|[{}]")


def read_solvers(
    commands: Sequence[str], files: Sequence[Path] = (), check_programs: bool = True
) -> tuple[ExternalSolver, ...]:
    """The solvers in the order given. One error lists every entry that cannot run."""
    entries = [("--command", entry) for entry in commands]
    entries += [entry for path in files for entry in _entries_of(path)]
    solvers: dict[str, ExternalSolver] = {}
    faults = []
    for place, entry in entries:
        try:
            solver = _parse(entry)
            if solver.name in solvers:
                raise UserError(f"the name {solver.name} is used twice")
            solvers[solver.name] = solver
            if check_programs:
                require_program(solver.words)
        except UserError as error:
            faults.append(f"{place}: {error}")
    refuse_any(faults)
    return tuple(solvers.values())


def _entries_of(path: Path) -> Iterator[tuple[str, str]]:
    with open_text(path) as file:
        text = file.read(LONGEST_FILE + 1)
    if len(text) > LONGEST_FILE:
        raise UserError(f"{path}: a list of commands has at most {LONGEST_FILE:,} characters")
    lines = enumerate((line.strip() for line in plain_spaces(text).split("\n")), start=1)
    entries = [(number, line) for number, line in lines if line and not line.startswith("#")]
    if not entries:
        raise UserError(f"{path} lists no command; write one a line, as in {EXAMPLE}")
    for number, line in entries:
        name, equals, command = line.partition("=")
        yield f"{path}, line {number}", name + equals + without_comment(command)


def _parse(entry: str) -> ExternalSolver:
    name, equals, line = (part.strip() for part in entry.partition("="))
    if not equals or not name or PART_OF_A_COMMAND.search(name):
        raise UserError(f"{entry[:80]!r} is not NAME=COMMAND, as in {EXAMPLE}")
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise UserError(f"a name has at most {LONGEST_NAME} characters, all of them printable")
    if name in SOLVERS:
        raise UserError(f"{name} is the name of a built-in solver; choose another")
    words = split_command(line)
    if len(words) == 1 and " " in words[0] and not shutil.which(words[0]):
        # NAME='COMMAND', with the quotes that a shell would have taken off.
        words = split_command(words[0])
    return ExternalSolver(name, words)
