"""A run of `maze-stats --command`: a sweep of a user's own generator, one run a maze."""

import re
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from batch.files.errors import UserError
from batch.files.writing import side_file
from batch.jobs.maze.stats.external_task import (
    UserGenerator,
    blank_row,
    is_failing,
    measure_run,
    ran_out_of_time,
)
from batch.jobs.maze.stats.job import Sweep, SweepJob
from batch.jobs.maze.stats.task import Chunk
from batch.maze.config import KNOWN_KEYS
from batch.maze.hex_file import from_one_line
from batch.records.maze_rows import COMMAND_MAZE_TABLE, CommandMazeRow, Mode, Verdict
from batch.runner.external.command_line import require_program, split_command
from batch.runner.job import Failure

ALGORITHM = "command"
DEFAULT_SECONDS = 10.0
LONGEST_SECONDS = 10**6
FAILURES_ENDING = "_failures"
EXAMPLES_SHOWN = 3

# Starting the program and checking a maze of the largest size come on top of its own time.
CHECKING_SECONDS = 30

_KEPT_NAME = re.compile(r"[0-9]+x[0-9]+_(perfect|braided)_seed-?[0-9]+\.txt")


class Repeat(NamedTuple):
    """A maze that several seeds gave."""

    mode: Mode
    size: str
    seeds: list[str]  # the first few
    times: int


class MazeCommandJob(SweepJob[CommandMazeRow]):
    table = COMMAND_MAZE_TABLE
    growing = ("seeds", "timeout")

    def __init__(self, sweep: Sweep, generator: UserGenerator) -> None:
        for spec in sweep.specs:
            spec.check(sweep.modes, our_42=False)
        _check_generator(generator)
        self.work = partial(measure_run, generator)
        super().__init__(
            replace(sweep, algorithms=(ALGORITHM,)),
            generator.command,
            command=generator.command,
            config=sha256(generator.config_text.encode()).hexdigest()[:16],
            seed_key=generator.seed_key,
            timeout=generator.seconds,
        )
        self.seconds = generator.seconds + CHECKING_SECONDS
        self.failing = 0
        self.unreadable = 0
        self.first_failures: list[CommandMazeRow] = []
        self.failures_folder: Path | None = None
        self.repeated_mazes = 0  # those that an earlier seed had already given
        self.first_repeats: list[Repeat] = []

    def tasks(self) -> Iterator[Chunk]:
        for spec in self._specs:
            for seed in self._seeds:
                for mode in self._modes:
                    yield Chunk(spec, ALGORITHM, (mode,), range(seed, seed + 1))

    def failed(self, task: Chunk, failure: Failure) -> list[CommandMazeRow]:
        return [blank_row(task)._replace(problems=f"the run failed: {failure.detail}")]

    def outdated(self, row: CommandMazeRow, earlier_settings: Mapping[str, Any]) -> bool:
        return ran_out_of_time(row) and self.settings["timeout"] > earlier_settings["timeout"]

    def observe(self, rows: list[CommandMazeRow]) -> None:
        super().observe(rows)
        self.failing += sum(map(is_failing, rows))
        self.unreadable += sum(row.verdict is Verdict.MALFORMED for row in rows)

    def status(self) -> str:
        return f"{self.failing} failing"

    def finish(self, report: Path) -> None:
        super().finish(report)
        self._keep_failures(report)
        self._find_repeats(report)

    def _keep_failures(self, report: Path) -> None:
        folder = side_file(report, FAILURES_ENDING)
        for stale in folder.glob("*.txt"):
            if _KEPT_NAME.fullmatch(stale.name):
                stale.unlink()
        with suppress(OSError):  # it is absent, or holds files of the user's
            folder.rmdir()
        for row in filter(is_failing, self.table.read(report)):
            if len(self.first_failures) < EXAMPLES_SHOWN:
                self.first_failures.append(row)
            if row.failing_maze:
                folder.mkdir(exist_ok=True)
                (folder / kept_name(row)).write_bytes(from_one_line(row.failing_maze).encode())
                self.failures_folder = folder

    def _find_repeats(self, report: Path) -> None:
        mazes = (
            (row.mode.value, f"{row.width}x{row.height}", row.maze_id, str(row.seed))
            for row in self.table.read(report)
            if row.maze_id
        )
        # A nameless database spills to disk, so memory stays flat however long the report is.
        with closing(sqlite3.connect("")) as database:
            database.execute("CREATE TABLE mazes (mode, size, id, seed)")
            database.executemany("INSERT INTO mazes VALUES (?, ?, ?, ?)", mazes)
            for *maze, times in database.execute(
                "SELECT mode, size, id, count(*) FROM mazes GROUP BY 1, 2, 3 "
                "HAVING count(*) > 1 ORDER BY count(*) DESC, min(rowid)"
            ):
                self.repeated_mazes += times - 1
                if len(self.first_repeats) < EXAMPLES_SHOWN:
                    found = database.execute(
                        "SELECT seed FROM mazes WHERE (mode, size, id) = (?, ?, ?) "
                        "ORDER BY rowid LIMIT ?",
                        (*maze, EXAMPLES_SHOWN),
                    )
                    seeds = [seed for (seed,) in found]
                    self.first_repeats.append(Repeat(Mode(maze[0]), maze[1], seeds, times))


def kept_name(row: CommandMazeRow) -> str:
    return f"{row.width}x{row.height}_{row.mode}_seed{row.seed}.txt"


def _check_generator(generator: UserGenerator) -> None:
    arguments = split_command(generator.command)
    if not any("{config}" in argument for argument in arguments):
        raise UserError(
            "the command needs {config}, which stands for each run's config file: "
            "--command 'python3 a_maze_ing.py {config}'"
        )
    require_program(arguments)
    key = generator.seed_key
    if not re.fullmatch(r"[\w.-]+", key) or (key.upper() in KNOWN_KEYS and key.upper() != "SEED"):
        raise UserError(f"--seed-key {key!r} cannot be the name of the seed in a config")
    if not 0 < generator.seconds <= LONGEST_SECONDS:
        raise UserError(f"--timeout must be above 0 and at most {LONGEST_SECONDS:,} seconds")
