"""What `maze-stats` prints when it is done."""

import textwrap
from collections.abc import Sequence

from batch.commands.console import print_table, say
from batch.commands.running import command_line
from batch.jobs.maze.stats.external_job import MazeCommandJob, Repeat
from batch.jobs.maze.stats.job import MazeStatsJob
from batch.maze.spec import MazeSpec, write_point
from batch.records.maze_rows import Mode, SummaryRow
from batch.runner.run import RunResult

HEADER = (
    *("algorithm", "mode", "size", "mazes"),
    *("real", "sd", "min", "max"),
    *("enclosed", "sd", "min", "max"),
    *("no real", "worst seed", "95% bound"),
)
GLOSSARY = (
    "A real dead end could be opened into a corridor; an enclosed one is walled in by the 42 or "
    'the border. The constant 2 enclosed is the pair of cells inside the "2". braided is the '
    "assignment's PERFECT=False."
)
COLUMN_KEY = (
    "real and enclosed are means. no real counts the mazes without a real dead end; the 95% bound "
    "is an upper limit on the chance that a braided board has one."
)
TEXT_WIDTH = 100


def print_summary(
    job: MazeStatsJob | MazeCommandJob, specs: Sequence[MazeSpec], result: RunResult
) -> None:
    summary = job.tally.summary()
    if isinstance(job, MazeCommandJob):
        say(f"Generator: yours, {job.settings['command']}")
    else:
        say("Generator: puzzle-batch's own (--command measures yours)")
    if summary:
        say()
        print_table(HEADER, map(_cells, summary))
        say()
        say(textwrap.fill(GLOSSARY, TEXT_WIDTH))
        say(textwrap.fill(COLUMN_KEY, TEXT_WIDTH))
    for row in summary:
        if row.mode is Mode.BRAIDED and row.with_real_dead_end:
            _print_real_dead_ends(row, specs, ours=isinstance(job, MazeStatsJob))
    if isinstance(job, MazeCommandJob):
        _print_failures(job, result.rows)
        _print_repeats(job)
    say()
    say(f"Report: {result.report}")
    say(f"Tables: {', '.join(map(str, job.side_files))}")


def _cells(row: SummaryRow) -> list[object]:
    def decimals(value: float | None) -> str:
        return "" if value is None else f"{value:.2f}"

    return [
        *(row.algorithm, row.mode, f"{row.width}x{row.height}", row.mazes),
        *(decimals(row.real_mean), decimals(row.real_std), row.real_min, row.real_max),
        *(decimals(row.enclosed_mean), decimals(row.enclosed_std)),
        *(row.enclosed_min, row.enclosed_max, row.no_real_dead_end),
        row.worst_seed if row.real_max else None,
        row.upper_bound_95 and f"{100 * row.upper_bound_95:.3g}%",
    ]


def _print_real_dead_ends(row: SummaryRow, specs: Sequence[MazeSpec], *, ours: bool) -> None:
    spec = next(spec for spec in specs if (spec.width, spec.height) == (row.width, row.height))
    say()
    group = f"{row.algorithm} {spec.size}" if ours else spec.size
    count = (
        f"Braided boards with a real dead end, {group}: {row.with_real_dead_end} of {row.mazes}."
    )
    if not ours:
        say(count)
        return
    arguments = ["maze", "--algorithm", row.algorithm, "--size", spec.size]
    if spec != MazeSpec.of(spec.width, spec.height):
        arguments += ["--entry", write_point(spec.entry), "--exit", write_point(spec.exit)]
    say(f"{count} To draw the worst:")
    say(f"  {command_line([*arguments, '--seed', str(row.worst_seed)])}")


def _print_failures(job: MazeCommandJob, mazes: int) -> None:
    say()
    if not job.failing:
        say(f"{mazes} of {mazes} mazes pass every check.")
        return
    say(f"{job.failing} of {mazes} mazes fail, starting with:")
    for row in job.first_failures:
        cause = row.problems or f"real dead ends: {row.real_dead_ends}"
        say(f"  seed {row.seed}, {row.mode} {row.width}x{row.height}: {cause}")
    if job.unreadable:
        say(f"Runs that gave no readable maze, and are in no table: {job.unreadable}.")
    if folder := job.failures_folder:
        say(f"The failing mazes are kept in {folder}. To draw them with their faults:")
        pictures = folder.with_name(f"{folder.name}_drawn")
        say(f"  {command_line(['maze-check', str(folder), '--pictures', str(pictures)])}")


def _print_repeats(job: MazeCommandJob) -> None:
    if not job.repeated_mazes:
        return
    say()
    say(f"Mazes equal to that of another seed: {job.repeated_mazes}.")
    for repeat in job.first_repeats:
        say(f"  {_describe(repeat)}")
    say(
        f"Does the program read {job.settings['seed_key']}? --seed-key gives the key another name. "
        "The 95% bound holds only for independent mazes."
    )


def _describe(repeat: Repeat) -> str:
    more = repeat.times - len(repeat.seeds)
    seeds = ", ".join(repeat.seeds) + (f" and {more} more" if more else "")
    return f"seeds {seeds} give the same {repeat.mode} {repeat.size} maze"
