"""Someone else's Sokoban solver: run it on one level, and judge what it prints."""

import re
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from batch.records.status import Status
from batch.runner.external.command_line import fill
from batch.runner.external.execution import Ending, Execution, run_command, scratch_folder
from batch.sokoban.rules import STEPS, Position, replay_fault
from batch.sokoban.solving import Limits, solve

UNSOLVABLE = "unsolvable"
ANSWER_LINE = re.compile(rb"^[ \t]*([lurd]+|unsolvable)[ \t]*$", re.IGNORECASE | re.MULTILINE)
COUNT_LINE = re.compile(rb"^[ \t]*visited_states:[ \t]*(\d{1,18})[ \t]*$", re.MULTILINE)
# For starting the command, clearing its tree and replaying its answer.
OVERHEAD_SECONDS = 5.0


@dataclass(frozen=True)
class Verdict:
    """The fields of a built-in solver's `Outcome`, but the counts may be unknown."""

    status: Status
    solution: str | None = None
    optimal: str = ""
    lower_bound: int | None = None
    visited_states: int | None = None
    peak_mb: float | None = None
    seconds: float = 0.0
    detail: str = ""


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

    def solve(self, rows: Sequence[str], limits: Limits) -> Verdict:
        """Run the command on a valid level, and judge its answer."""
        said = _Transcript(limits.max_states)
        with scratch_folder() as scratch:
            level = scratch / "level.xsb"
            level.write_bytes("".join(f"{row or '-'}\n" for row in rows).encode())
            run = run_command(
                fill(self.words, {"level": level}),
                scratch,
                seconds=limits.seconds,
                memory_mb=limits.memory_mb,
                stdin=level,
                on_lines=said.read,
                is_done=said.is_over_limit,
            )
        return replace(
            _judge(rows, limits, said, run),
            visited_states=said.visited_states,
            peak_mb=run.peak_mb,
            seconds=run.seconds,
        )


@dataclass
class _Transcript:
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


def _judge(rows: Sequence[str], limits: Limits, said: _Transcript, run: Execution) -> Verdict:
    if said.is_over_limit():
        return Verdict(Status.MAX_STATES)
    if run.ending in (Ending.TIMEOUT, Ending.MEMORY):
        # A solver that goes on to improve a solution keeps the last one it printed in time.
        if said.answer and said.answer != UNSOLVABLE:
            verdict = _judge_moves(rows, said.answer)
            if verdict.status is Status.SOLVED:
                return verdict
        return Verdict(Status(run.ending))
    if said.answer == UNSOLVABLE:
        return _judge_unsolvable(rows, limits)
    if said.answer:
        return _judge_moves(rows, said.answer)
    if run.exit_code == 0 and Position.from_rows(rows).is_solved:
        return Verdict(Status.SOLVED, solution="")
    return Verdict(Status.ERROR, detail=f"no answer; the command {run.account()}")


def _judge_moves(rows: Sequence[str], moves: str) -> Verdict:
    solution = _with_pushes_in_upper_case(Position.from_rows(rows), moves)
    if fault := replay_fault(rows, solution):
        return Verdict(Status.WRONG, detail=f"the answer is no solution: {fault}")
    return Verdict(Status.SOLVED, solution=solution)


def _with_pushes_in_upper_case(start: Position, moves: str) -> str:
    """Only follows the boxes; whether the moves are legal is for the replay to say."""
    letters = bytearray(moves.encode())
    boxes, (x, y) = set(start.boxes), start.player
    for index, move in enumerate(moves):
        dx, dy = STEPS[move]
        x, y = x + dx, y + dy
        if (x, y) not in start.floor:
            break
        if (x, y) in boxes:
            boxes ^= {(x, y), (x + dx, y + dy)}
            letters[index] = ord(move.upper())
    return letters.decode()


def _judge_unsolvable(rows: Sequence[str], limits: Limits) -> Verdict:
    check = solve(rows, "auto", replace(limits, max_states=None))
    if check.solution is not None:
        detail = f"the answer is unsolvable, but auto solves it in {len(check.solution)} moves"
        return Verdict(Status.WRONG, detail=detail)
    if check.status is Status.UNSOLVABLE:
        return Verdict(Status.UNSOLVABLE, detail="the command says so, and auto proves it")
    detail = "the command's claim only: within the limits auto neither proves nor refutes it"
    return Verdict(Status.UNSOLVABLE, detail=detail)
