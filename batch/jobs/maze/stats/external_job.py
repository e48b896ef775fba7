"""A run of `maze-stats --command`: a sweep of a user's own generator, one run a maze."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from batch.files.errors import UserError
from batch.files.writing import discard, save
from batch.jobs.maze.program import program as programs
from batch.jobs.maze.program.program import Program
from batch.jobs.maze.program.project import project_of_command
from batch.jobs.maze.program.run import MISSING_MODULE, OUT_OF_TIME
from batch.jobs.maze.stats.early_stop import EarlyStop
from batch.jobs.maze.stats.external_task import UserGenerator, blank_row, is_failing, measure_run
from batch.jobs.maze.stats.job import Sweep, SweepJob
from batch.jobs.maze.stats.repeats import Repeat, find_repeats
from batch.jobs.maze.stats.task import Chunk
from batch.maze.hex_file import from_one_line
from batch.records.grade_row import failures_folder
from batch.records.maze_rows import COMMAND_MAZE_TABLE, CommandMazeRow, Verdict
from batch.runner.external.command_line import require_program, split_command
from batch.runner.job import Failure

ALGORITHM = "command"
EXAMPLES_SHOWN = 3

# Starting the program and checking a maze of the largest size come on top of its own time.
CHECKING_SECONDS = 30

_KEPT_NAME = re.compile(r"[0-9]+x[0-9]+_(perfect|braided)_seed-?[0-9]+\.txt")


class MazeCommandJob(SweepJob[CommandMazeRow]):
    table = COMMAND_MAZE_TABLE
    growing = ("seeds", "timeout")

    def __init__(self, sweep: Sweep, generator: UserGenerator, report: Path) -> None:
        for spec in sweep.specs:
            spec.check(sweep.modes, our_42=False)
        program = _program_of(generator, report)
        self.work = partial(measure_run, program, generator)
        super().__init__(
            replace(sweep, algorithms=(ALGORITHM,)),
            generator.command,
            command=generator.command,
            config=sha256(generator.config_text.encode()).hexdigest()[:16],
            seed_key=generator.seed_key,
            timeout=generator.seconds,
        )
        self.inputs = {"project": program.project and program.project.digest()}
        self.seconds = generator.seconds + CHECKING_SECONDS
        self.failing = 0
        self.unreadable = 0
        self.first_failures: list[CommandMazeRow] = []
        self.failures_folder: Path | None = None
        self.repeated_mazes = 0  # those that an earlier seed had already given
        self.first_repeats: list[Repeat] = []
        self.early_stop = EarlyStop()

    def tasks(self) -> Iterator[Chunk]:
        for spec in self._specs:
            for seed in self._seeds:
                for mode in self._modes:
                    if self.early_stop.skips((spec.size, mode)):
                        self.total = (self.total or 1) - 1
                    else:
                        yield Chunk(spec, ALGORITHM, (mode,), range(seed, seed + 1))

    def reuse(
        self, task: Chunk, earlier: Callable[[str], CommandMazeRow | None]
    ) -> list[CommandMazeRow] | None:
        rows = super().reuse(task, earlier)
        self.early_stop.ignore(rows or [])
        return rows

    def failed(self, task: Chunk, failure: Failure) -> list[CommandMazeRow]:
        return [blank_row(task)._replace(problems=f"the run failed: {failure.detail}")]

    def outdated(self, row: CommandMazeRow, earlier_settings: Mapping[str, Any]) -> bool:
        if earlier_settings.get("project") not in (None, self.inputs["project"]):
            return True
        has_more_time = self.settings["timeout"] > earlier_settings["timeout"]
        return MISSING_MODULE in row.problems or (OUT_OF_TIME in row.problems and has_more_time)

    def observe(self, rows: list[CommandMazeRow]) -> None:
        super().observe(rows)
        self.early_stop.observe(rows)
        self.failing += sum(map(is_failing, rows))
        self.unreadable += sum(row.verdict is Verdict.MALFORMED for row in rows)

    def status(self) -> str:
        return f"{self.failing} failing"

    def finish(self, report: Path) -> None:
        super().finish(report)
        self._keep_failures(report)
        rows = self.table.read(report)
        self.repeated_mazes, self.first_repeats = find_repeats(rows, EXAMPLES_SHOWN)

    def _keep_failures(self, report: Path) -> None:
        folder = failures_folder(report)
        stale = {path.name for path in folder.glob("*.txt") if _KEPT_NAME.fullmatch(path.name)}
        for row in filter(is_failing, self.table.read(report)):
            if len(self.first_failures) < EXAMPLES_SHOWN:
                self.first_failures.append(row)
            if row.failing_maze:
                save(folder / kept_name(row), [from_one_line(row.failing_maze)], self.notify)
                stale.discard(kept_name(row))
                self.failures_folder = folder
        for name in stale:
            discard(folder / name, self.notify)
        with suppress(OSError):  # it is absent, or not empty
            folder.rmdir()


def kept_name(row: CommandMazeRow) -> str:
    return f"{row.width}x{row.height}_{row.mode}_seed{row.seed}.txt"


def _program_of(generator: UserGenerator, report: Path) -> Program:
    words = split_command(generator.command)
    project = project_of_command(words, report)
    if project is None and not any("{config}" in word for word in words):
        raise UserError(
            "the command needs {config}, which stands for each run's config file: "
            "--command 'python3 a_maze_ing.py {config}'"
        )
    require_program(words)
    programs.check_options(generator.seed_key, generator.seconds)
    if project:
        words = programs.words_for(words, project, Path.cwd())
    output_file = programs.plain_output_file(generator.config_text)
    return Program(words, project, output_file, generator.seconds)
