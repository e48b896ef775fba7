"""Runs an external Sokoban solver on one level, and judges what it prints."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from batch.records.status import Status
from batch.runner.external.command_line import fill
from batch.runner.external.execution import Ending, Execution, run_command, scratch_folder
from batch.sokoban.rules import Position, replay
from batch.sokoban.solving import Limits, Outcome, solve

UNSOLVABLE = "unsolvable"
ANSWER_LINE = re.compile(rb"^[ \t]*([lurd]+|unsolvable)[ \t]*$", re.IGNORECASE | re.MULTILINE)
COUNT_LINE = re.compile(rb"^[ \t]*visited_states:[ \t]*(\d{1,18})[ \t]*$", re.MULTILINE)
# For starting the command, killing its processes and replaying its answer.
OVERHEAD_SECONDS = 5.0


@dataclass(frozen=True)
class ExternalSolver:
    """A command, and the name that stands for it in the `solver` column."""

    name: str
    words: tuple[str, ...]

    @property
    def line(self) -> str:
        return shlex.join(self.words)

    def seconds_needed(self, limits: Limits) -> float:
        """The longest that `solve` takes, which is when `auto` has to check an `unsolvable`."""
        return 2 * limits.seconds + OVERHEAD_SECONDS

    def solve(self, rows: Sequence[str], limits: Limits) -> Outcome:
        """Run the command on a valid level, and judge its answer."""
        output = _Output(limits.max_states)
        with scratch_folder() as scratch:
            level = scratch / "level.xsb"
            level.write_bytes("".join(f"{row or '-'}\n" for row in rows).encode())
            run = run_command(
                fill(self.words, {"level": level}),
                scratch,
                seconds=limits.seconds,
                memory_mb=limits.memory_mb,
                stdin=level,
                on_lines=output.read,
                is_done=output.is_over_limit,
            )
        return replace(
            _judge(rows, limits, output, run),
            visited_states=output.visited_states,
            peak_mb=run.peak_mb,
            seconds=run.seconds,
        )


@dataclass
class _Output:
    """All that is kept of a command's output: its latest answer and its latest count."""

    max_states: int | None
    answer: str | None = None
    visited_states: int | None = None

    def read(self, lines: bytes) -> None:
        lines = lines.replace(b"\r", b"\n")
        if answers := ANSWER_LINE.findall(lines):
            self.answer = answers[-1].decode().lower()
        if counts := COUNT_LINE.findall(lines):
            self.visited_states = int(counts[-1])

    def is_over_limit(self) -> bool:
        return self.max_states is not None and (self.visited_states or 0) > self.max_states


def _judge(rows: Sequence[str], limits: Limits, output: _Output, run: Execution) -> Outcome:
    if output.is_over_limit():
        return Outcome(Status.MAX_STATES)
    if run.ending in (Ending.TIMEOUT, Ending.MEMORY):
        # A solver that goes on to improve a solution keeps the last one it printed in time.
        if output.answer and output.answer != UNSOLVABLE:
            outcome = _judge_moves(rows, output.answer)
            if outcome.status is Status.SOLVED:
                return outcome
        return Outcome(Status(run.ending))
    if output.answer == UNSOLVABLE:
        return _judge_unsolvable(rows, limits)
    if output.answer:
        return _judge_moves(rows, output.answer)
    if run.exit_code == 0 and Position.from_rows(rows).is_solved:
        return Outcome(Status.SOLVED, solution="")
    return Outcome(Status.ERROR, detail=f"no answer; the command {run.account()}")


def _judge_moves(rows: Sequence[str], moves: str) -> Outcome:
    played = replay(Position.from_rows(rows), moves)
    if played.fault:
        return Outcome(Status.WRONG, detail=f"the answer is no solution: {played.fault}")
    return Outcome(Status.SOLVED, solution=played.lurd)


def _judge_unsolvable(rows: Sequence[str], limits: Limits) -> Outcome:
    check = solve(rows, "auto", replace(limits, max_states=None))
    if check.solution is not None:
        detail = f"the answer is unsolvable, but auto solves it in {len(check.solution)} moves"
        return Outcome(Status.WRONG, detail=detail)
    if check.status is Status.UNSOLVABLE:
        return Outcome(Status.UNSOLVABLE, detail="the command says so, and auto proves it")
    detail = "the command's claim only: within the limits auto neither proves nor refutes it"
    return Outcome(Status.UNSOLVABLE, detail=detail)
