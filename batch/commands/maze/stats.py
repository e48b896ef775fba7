"""The `maze-stats` command."""

from pathlib import Path
from typing import Annotated

import typer

from batch.commands.exits import ExitCode
from batch.commands.maze import options
from batch.commands.maze.summary import notify_early_stop, print_summary
from batch.commands.outputs import file_to_write
from batch.commands.running import Quiet, Resume, Scheduler, Workers, run_with_progress
from batch.files.errors import UserError
from batch.jobs.maze.program.program import DEFAULT_SECONDS
from batch.jobs.maze.program.project import config_of_command
from batch.jobs.maze.stats.external_job import MazeCommandJob
from batch.jobs.maze.stats.external_task import UserGenerator
from batch.jobs.maze.stats.job import MazeStatsJob, Sweep
from batch.maze.config import Config, read_config
from batch.maze.config_editing import find_seed_key
from batch.maze.maze import ALGORITHMS
from batch.records.maze_rows import Mode
from batch.runner.external.command_line import split_command
from batch.runner.run import RunOptions

Algorithms = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME",
        help=f"{', '.join(ALGORITHMS)} or all. Repeatable.  [default: backtracker]",
    ),
]
Modes = Annotated[list[Mode] | None, options.mode_option("Repeatable.  [default: both]")]
Sizes = Annotated[
    list[str] | None, typer.Option(metavar="WxH", help="Width and height. Repeatable.")
]
Command = Annotated[
    str | None,
    typer.Option(
        metavar="TEXT",
        help="Your own generator, such as 'python3 a_maze_ing.py {config}'. Not sandboxed.",
    ),
]
SeedKey = Annotated[
    str | None,
    typer.Option(
        metavar="KEY",
        help="What --command's config calls the seed.  [default: found in it, or SEED]",
    ),
]
Timeout = Annotated[
    float | None,
    typer.Option(metavar="SECONDS", help="The limit for one run of --command.  [default: 10]"),
]


def maze_stats(
    seeds: Annotated[int, typer.Option(metavar="N", help="How many seeds.")] = 1000,
    first_seed: Annotated[
        int | None, typer.Option(metavar="S", help="The first seed.  [default: 1]")
    ] = None,
    algorithm: Algorithms = None,
    mode: Modes = None,
    size: Sizes = None,
    width: options.Width = None,
    height: options.Height = None,
    entry: options.Entry = None,
    exit: options.Exit = None,
    config_file: options.ConfigFile = None,
    command: Command = None,
    seed_key: SeedKey = None,
    timeout: Timeout = None,
    output: Annotated[Path, file_to_write("The report.")] = Path("results/maze_stats.csv"),
    workers: Workers = None,
    resume: Resume = False,
    scheduler: Scheduler = None,
    quiet: Quiet = False,
) -> None:
    """Count the dead ends of many mazes, ours or your own generator's."""
    ours = command is None
    if ours and (seed_key is not None or timeout is not None):
        raise UserError("--seed-key and --timeout apply only to --command")
    if algorithm and not ours:
        raise UserError("--command measures your generator in place of ours: drop --algorithm")

    if command and config_file is None:
        config_file = config_of_command(split_command(command))
    config = read_config(config_file) if config_file else None
    if seed_key is None:
        seed_key = find_seed_key(config.text if config and not ours else "")
    modes = options.choose_modes(mode, config, default=tuple(Mode))
    flags = options.SpecFlags(size or [], width, height, entry, exit)
    specs = options.choose_specs(flags, config, modes, our_42=ours)
    sweep = Sweep(
        specs,
        _choose_algorithms(algorithm, config) if ours else (),
        modes,
        seeds,
        options.choose_seed(first_seed, config, default=1, key=seed_key.upper()),
    )
    job: MazeStatsJob | MazeCommandJob
    if command is None:
        job = MazeStatsJob(sweep)
        options.notify_omissions(specs, config)
    else:
        seconds = DEFAULT_SECONDS if timeout is None else timeout
        generator = UserGenerator(command, config.text if config else "", seed_key, seconds)
        job = MazeCommandJob(sweep, generator, output)

    run_options = RunOptions(output, workers, resume, scheduler)
    result = run_with_progress(job, run_options, quiet=quiet, unit="maze", status=job.status)
    if isinstance(job, MazeCommandJob) and job.early_stop.skipped:
        notify_early_stop(job.early_stop)
    if not quiet:
        print_summary(job, specs, result)
    if result.lost or (isinstance(job, MazeCommandJob) and job.unreadable):
        raise typer.Exit(ExitCode.FAULTS)


def _choose_algorithms(flags: list[str] | None, config: Config | None) -> tuple[str, ...]:
    names = [name.lower() for name in flags or [options.configured_algorithm(config)]]
    return tuple(each for name in names for each in (ALGORITHMS if name == "all" else [name]))
