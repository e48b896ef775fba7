"""Run a student's program once, as its author would, and collect the maze that it wrote."""

import re
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from batch.jobs.maze.program.driver import OVERTIME_SECONDS, TRACEBACK, Driver
from batch.jobs.maze.program.output_file import OutputFile
from batch.jobs.maze.program.program import Program
from batch.maze.hex_file import MalformedMazeError, parse_maze
from batch.maze.maze import Maze
from batch.runner.external.execution import Ending, Execution, run_command, scratch_folder
from batch.runner.external.terminal import COLUMNS, HAS_TERMINALS, ROWS, Terminal, plain_lines

OUT_OF_TIME, MISSING_MODULE = "ran out of time", "as it cannot find the module"
MOST_QUOTED = 200  # characters of each stream
TAIL_CHARACTERS = 8192
ENVIRONMENT = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_AUDIODRIVER": "dummy",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    "TERM": "xterm-256color",
    "LINES": str(ROWS),
    "COLUMNS": str(COLUMNS),
    "PYTHONUNBUFFERED": "1",
}

_IMPORT_ERROR = re.compile(r"No module named '([\w.]+)'")
_WORD = re.compile(r"[^\W\d_]{2}")


@dataclass(frozen=True)
class Run:
    """What came of one config."""

    config: str | None  # None if the file was missing
    text: str | None  # of OUTPUT_FILE, or None if there was no such file
    maze: Maze | None
    unreadable: str  # why `text` is not a maze
    execution: Execution
    crashed: bool  # with a traceback or a fatal signal, and not because of what we typed

    @property
    def timed_out(self) -> bool:
        return self.execution.ending is Ending.TIMEOUT

    @cached_property
    def lines(self) -> list[str]:
        """All that it printed."""
        return plain_lines(self.execution.stdout) + plain_lines(self.execution.stderr)

    @property
    def missing_module(self) -> str | None:
        found = _IMPORT_ERROR.search("\n".join(self.lines[-5:]))
        return found[1] if found else None

    def why_no_maze(self) -> str:
        if self.text is None:
            return f"wrote no OUTPUT_FILE and {self.account()}"
        return f"{self.unreadable}; the program {self.account()}"

    def account(self) -> str:
        """How it ended, and the end of each stream."""
        account = self.execution.describe_ending()
        if self.timed_out:
            account += " (a larger --timeout gives it longer)"
        elif self.execution.ending is Ending.STOPPED and self.text is None:
            account += " at a prompt that none of our answers got past"
        elif module := self.missing_module:
            account += f" {MISSING_MODULE} {module}"
        if errors := _end_of(self.execution.stderr):
            account += f": {errors}"
        if output := _end_of(self.execution.stdout):
            account += f"; its output ends: {output}"
        return account


def run_program(program: Program, config: str | None, *, to_the_end: bool = False) -> Run:
    """`to_the_end` waits for and keeps all that the program prints, and not only for its maze."""
    with scratch_folder() as scratch:
        folder = scratch / "project"
        program.prepare(folder, config)
        file = OutputFile(folder / program.output_file)
        if HAS_TERMINALS:
            execution, crashed = _run_in_terminal(program, folder, file, to_the_end=to_the_end)
        else:
            execution, crashed = _run_without_terminal(program, folder, file), None
    if crashed is None:
        killed = (execution.exit_code or 0) < 0
        crashed = killed or TRACEBACK in execution.stdout + execution.stderr
    if not to_the_end:
        stdout, stderr = execution.stdout[-TAIL_CHARACTERS:], execution.stderr[-TAIL_CHARACTERS:]
        execution = replace(execution, stdout=stdout, stderr=stderr)
    maze, unreadable = None, file.too_large
    if file.text is not None and not unreadable:
        try:
            maze = parse_maze(file.text)
        except MalformedMazeError as error:
            unreadable = str(error)
    if maze and file.is_whole and execution.ending is Ending.TIMEOUT:
        execution = replace(execution, ending=Ending.STOPPED)
    return Run(config, file.text, maze, unreadable, execution, crashed)


def _run_in_terminal(
    program: Program, folder: Path, file: OutputFile, *, to_the_end: bool
) -> tuple[Execution, bool | None]:
    with closing(Terminal()) as terminal:
        driver = Driver(terminal, file, program.seconds, to_the_end=to_the_end)
        execution = run_command(
            program.words_in(folder),
            folder.parent,
            seconds=program.seconds + OVERTIME_SECONDS,
            memory_mb=program.memory_mb,
            is_done=driver.is_done,
            folder=program.working_folder(folder),
            environment=ENVIRONMENT,
            terminal=terminal,
        )
    if not driver.has_maze:
        file.refresh()
    if driver.is_overdue:
        execution = replace(execution, ending=Ending.TIMEOUT, exit_code=None)
    stdout = terminal.stdout.decode("utf-8", "replace")
    stderr = terminal.stderr.decode("utf-8", "replace") + execution.stderr
    return replace(execution, stdout=stdout, stderr=stderr), driver.crashed_unaided


def _run_without_terminal(program: Program, folder: Path, file: OutputFile) -> Execution:
    def is_done() -> bool:
        file.refresh()
        return file.is_settled()

    keys = folder.parent / "keys"
    keys.write_text("q\n", encoding="ascii")
    execution = run_command(
        program.words_in(folder),
        folder.parent,
        seconds=program.seconds,
        memory_mb=program.memory_mb,
        stdin=keys,
        is_done=is_done,
        folder=program.working_folder(folder),
        environment=ENVIRONMENT,
    )
    file.refresh()
    return execution


def failure_kind(why_no_maze: str) -> str:
    """Equal for runs that failed in the same way, whatever their seeds, sizes and folders."""
    if OUT_OF_TIME in why_no_maze:
        return OUT_OF_TIME
    return re.sub(r"\S*[\d/\\]\S*", "", why_no_maze)


def _end_of(output: str) -> str:
    """The last lines that hold words, which leaves out a drawing. Of a traceback, its cause."""
    lines = list(filter(_WORD.search, plain_lines(output[-TAIL_CHARACTERS:])))
    text = lines[-1] if TRACEBACK in output and lines else " | ".join(lines)
    return text if len(text) <= MOST_QUOTED else "..." + text[-MOST_QUOTED:]
