"""The `solve-all` command."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from batch.commands.console import notice, print_table, say, say_wrapped
from batch.commands.exits import ExitCode
from batch.commands.outputs import file_to_write
from batch.commands.running import Quiet, Resume, Scheduler, Workers, run_with_progress
from batch.commands.sokoban.level_options import Field, Levels, Paths, Symbols
from batch.jobs.sokoban.checks import DEFAULT_SOLVER
from batch.jobs.sokoban.solve.job import SolveJob, SolveRequest
from batch.jobs.sokoban.solve.tally import FAULTS, Tally
from batch.records.status import Status
from batch.runner.run import RunOptions, RunResult
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.solving import DEFAULT_LIMITS, Limits

if TYPE_CHECKING:
    from batch.jobs.sokoban.external.solver import ExternalSolver

SOLVER_HELP = (
    "auto: fast, short solutions. optimal-pushes: the fewest pushes. optimal-moves: the fewest "
    "player moves. backtracking: the course's algorithm. Repeat it to compare.  [default: auto]"
)
EPILOG = """The fewest pushes and the fewest moves are different goals:

\b
  #####
###   #    optimal-pushes: 3 pushes in 11 moves, LullddrUluR
#   . #    optimal-moves:  5 pushes in 9 moves, LLdlUluRR
#   $@#
#   ###
#####
"""
ALWAYS_SHOWN = (Status.SOLVED, Status.TIMEOUT)


def solve_all(
    paths: Paths = None,
    solver: Annotated[list[str] | None, typer.Option(metavar="NAME", help=SOLVER_HELP)] = None,
    command: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=COMMAND",
            help="Run your own solver, as in mine='python my_solver.py {level}'. Repeatable.",
        ),
    ] = None,
    commands: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A file with one NAME=COMMAND a line."),
    ] = None,
    submissions: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FOLDER",
            help="Run the course's buscar_solucion from each student's folder in this one.",
        ),
    ] = None,
    levels: Levels = None,
    symbols: Symbols = None,
    field: Field = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="The time that a level gets.")
    ] = DEFAULT_LIMITS.seconds,
    memory: Annotated[
        int, typer.Option(metavar="MB", help="The memory that a level gets.")
    ] = DEFAULT_LIMITS.memory_mb,
    max_states: Annotated[
        int | None,
        typer.Option(metavar="N", help="The states that a level gets: the same on any machine."),
    ] = None,
    cores: Annotated[
        int,
        typer.Option(
            metavar="N",
            help="Processes that auto puts on each level, within its time and memory. "
            "Results repeat only with one.",
        ),
    ] = 1,
    output: Annotated[Path, file_to_write("The CSV report.")] = Path("results/solve_all.csv"),
    save_solutions: Annotated[
        Path | None,
        file_to_write("Also write the solutions for Sokoban programs.", "FILE.sok"),
    ] = None,
    workers: Workers = None,
    resume: Resume = False,
    scheduler: Scheduler = None,
    quiet: Quiet = False,
) -> None:
    """Solve Sokoban levels in parallel, and write one CSV row a level and solver."""
    external = _external_solvers(
        command or [], commands or [], submissions or [], local=scheduler is None
    )
    request = SolveRequest(
        paths=paths or (),
        solvers=solver or (() if external else (DEFAULT_SOLVER,)),
        limits=Limits(timeout, memory, max_states),
        levels=levels,
        reading=ReadOptions(symbols, field),
        commands=external,
        solutions_file=save_solutions,
        cores=cores,
    )
    job = SolveJob(request, notice)
    result = run_with_progress(
        job,
        RunOptions(output, workers, resume, scheduler),
        quiet=quiet,
        unit="level",
        status=lambda: f"{job.tally.count(Status.SOLVED):,} solved",
    )
    if not quiet:
        _print_summary(job.tally, result)
        for saved in result.exports:
            say(f"Solutions: {saved}")
    _name_faults(job.tally)
    if job.tally.count(*FAULTS) or job.damaged_files:
        raise typer.Exit(ExitCode.FAULTS)


def _external_solvers(
    commands: list[str], files: list[Path], submissions: list[Path], *, local: bool
) -> "Sequence[ExternalSolver]":
    if not (commands or files or submissions):
        return ()
    from batch.jobs.sokoban.external.solver_list import read_solvers

    return read_solvers(commands, files, check_programs=local, submissions=submissions)


def _print_summary(tally: Tally, result: RunResult) -> None:
    shown = [status for status in Status if status in ALWAYS_SHOWN or tally.count(status)]
    groups = list(tally.by_collection.items())
    if len(groups) > 1:
        groups.append(("total", tally.by_solver))
    print_table(
        ["collection", "solver", "levels", *shown, "seconds"],
        (
            [name, solver, totals.statuses.total()]
            + [totals.statuses[status] for status in shown]
            + [f"{totals.seconds:.2f}"]
            for name, by_solver in groups
            for solver, totals in by_solver.items()
        ),
    )
    kept = f" ({result.reused:,} of {result.rows:,} rows from before)" if result.reused else ""
    say_wrapped(f"\nReport: {result.report}{kept}")


def _name_faults(tally: Tally) -> None:
    lines = []
    for row in tally.first_faults:
        verdict = row.status if row.status is Status.INVALID else f"{row.solver}, {row.status}"
        lines.append(f"{row.collection}, level {row.level}: {verdict}: {row.detail}")
    for line in dict.fromkeys(lines):  # an invalid level is the same for every solver
        notice(line)
    if more := tally.count(*FAULTS) - len(tally.first_faults):
        notice(f"...and {more:,} more rows; the report's `detail` column has each cause.")
