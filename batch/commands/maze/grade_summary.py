"""What `maze-grade` prints when it is done."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from batch.commands.console import print_table, say, say_wrapped
from batch.commands.maze.summary import say_item
from batch.jobs.maze.grade.task import NO_MAZE
from batch.records.grade_row import Check, GradeRow, Result, failures_folder
from batch.runner.run import RunResult

MARKS = {Result.PASS: "ok", Result.FAIL: "NO", Result.NOT_RUN: "?"}
MOST_PROGRAMS_EXPLAINED = 3


def print_grades(
    rows: Mapping[str, Sequence[GradeRow]],
    passing: int,
    output: Path,
    result: RunResult,
    *,
    require_bonus: bool,
) -> None:
    numbers = {check: str(number) for number, check in enumerate(Check, start=1)}
    print_table(
        ["program", *numbers.values()],
        ([name, *(MARKS[row.result] for row in own)] for name, own in rows.items()),
    )
    say()
    key = [f"{number}={check}" for check, number in numbers.items()]
    say_wrapped(" ".join(key))
    say(", ".join(f"{mark}={result}" for result, mark in MARKS.items()))
    faulty = {name: faults for name, own in rows.items() if (faults := _worth_explaining(own))}
    if len(faulty) <= MOST_PROGRAMS_EXPLAINED:
        for name, faults in faulty.items():
            say()
            say_wrapped(name)
            for row in faults:
                say_item(f"{row.check} ({_tally(row)}): {row.detail}")
    say()
    say_wrapped(f"Report, with the reason for each NO and ?: {result.report}")
    if any(row.result is Result.FAIL for faults in faulty.values() for row in faults):
        folder = failures_folder(output) / "PROGRAM" / "CHECK"
        say_wrapped(f"Each failure's config, maze and output, and a repeat.sh: {folder}")
    which = "every check" if require_bonus else "every check that is not the bonus"
    say(f"{passing} of {len(rows)} pass {which}")


def _worth_explaining(rows: Sequence[GradeRow]) -> list[GradeRow]:
    """The checks that did not pass, without those that only repeat another's reason."""
    faults = [row for row in rows if row.result is not Result.PASS]
    own_reasons = [row for row in faults if not row.detail.startswith(NO_MAZE)] or faults
    return list({row.detail: row for row in reversed(own_reasons)}.values())[::-1]


def _tally(row: GradeRow) -> str:
    return f"fails {row.failures} of {row.runs}" if row.failures else row.result
