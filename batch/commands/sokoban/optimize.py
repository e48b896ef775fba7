"""The `optimize` command."""

from pathlib import Path
from typing import Annotated

import typer

from batch.commands.console import notice, print_table, say, say_wrapped
from batch.commands.exits import ExitCode
from batch.commands.outputs import file_to_write
from batch.commands.running import Quiet, Resume, Scheduler, Workers, run_with_progress
from batch.commands.sokoban.level_options import Field, Levels, MovesField, Paths, Symbols
from batch.commands.sokoban.move_options import Actions, BlockedMoves
from batch.jobs.sokoban.optimize.job import OptimizeJob, OptimizeRequest
from batch.jobs.sokoban.optimize.tally import Tally
from batch.runner.run import RunOptions, RunResult
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.optimizing import Count
from batch.sokoban.rules import Blocked
from batch.sokoban.solving import DEFAULT_LIMITS, Limits


def optimize(
    paths: Paths = None,
    count: Annotated[
        Count, typer.Option("--for", help="What to make fewest. The other count breaks ties.")
    ] = Count.PUSHES,
    timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", help="The time that a level gets, unless a proof ends it."),
    ] = DEFAULT_LIMITS.seconds,
    memory: Annotated[
        int, typer.Option(metavar="MB", help="The memory that a level gets.")
    ] = DEFAULT_LIMITS.memory_mb,
    output: Annotated[Path, file_to_write("The CSV report.")] = Path("results/optimize.csv"),
    save_solutions: Annotated[
        Path | None,
        file_to_write("Also write the solutions for Sokoban programs.", "FILE.sok"),
    ] = None,
    levels: Levels = None,
    symbols: Symbols = None,
    field: Field = None,
    moves_field: MovesField = None,
    actions: Actions = None,
    blocked: BlockedMoves = Blocked.ILLEGAL,
    workers: Workers = None,
    resume: Resume = False,
    scheduler: Scheduler = None,
    quiet: Quiet = False,
) -> None:
    """Shorten the solutions that come with Sokoban levels. A level with none is solved first."""
    request = OptimizeRequest(
        paths or (),
        count,
        Limits(timeout, memory),
        actions,
        blocked,
        save_solutions,
        levels=levels,
        reading=ReadOptions(symbols, field, moves_field),
    )
    job = OptimizeJob(request, notice)
    tally = job.tally
    result = run_with_progress(
        job,
        RunOptions(output, workers, resume, scheduler),
        quiet=quiet,
        unit="level",
        status=lambda: f"{tally.shortened:,} shortened",
    )
    if not quiet:
        _print_summary(tally, count, result)
    for row in tally.first_faults:
        notice(f"{row.collection}, level {row.level}: {row.status}: {row.detail}")
    if more := tally.faults - len(tally.first_faults):
        notice(f"...and {more:,} more rows; the report's `detail` column has each cause.")
    if tally.faults or job.damaged_files:
        raise typer.Exit(ExitCode.FAULTS)


def _print_summary(tally: Tally, count: Count, result: RunResult) -> None:
    statuses = ", ".join(f"{number:,} {status}" for status, number in tally.statuses.items())
    say_wrapped(f"Levels: {statuses}; {tally.optimal:,} proved to have the fewest {count}.")
    say(f"Came with a solution: {tally.given:,}; shortened: {tally.shortened:,}.\n")
    if tally.given:
        print_table(
            ["", "before", "after", "saved"],
            (
                [name, before, tally.after[name], f"{1 - tally.after[name] / (before or 1):.1%}"]
                for name, before in tally.before.items()
            ),
        )
        say("")
    kept = f" ({result.reused:,} of {result.rows:,} rows from before)" if result.reused else ""
    say_wrapped(f"Report: {result.report}{kept}")
    for saved in result.exports:
        say_wrapped(f"Solutions: {saved}")
