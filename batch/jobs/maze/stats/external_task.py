"""The worker's part of `maze-stats --command`: run a user's generator once, and check its maze."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from time import monotonic

from batch.jobs.maze.stats.task import Chunk
from batch.maze.check import check_maze
from batch.maze.config import with_values
from batch.maze.hex_file import MalformedMazeError, on_one_line, parse_maze, read_maze_text
from batch.maze.maze import Maze
from batch.maze.path import follow_path
from batch.maze.spec import MazeSpec, write_point
from batch.records.maze_rows import CommandMazeRow, Mode, Verdict
from batch.runner.external.command_line import fill, split_command
from batch.runner.external.execution import Ending, run_command, scratch_folder
from batch.runner.job import Progress

# How long a complete file must stay unchanged before its program, still running, is stopped.
SETTLING_SECONDS = 0.1


@dataclass(frozen=True)
class UserGenerator:
    """How to run the generator. `config_text` is the user's config, or empty."""

    command: str
    config_text: str
    seed_key: str
    seconds: float


def measure_run(
    generator: UserGenerator, chunk: Chunk, _progress: Progress | None = None
) -> list[CommandMazeRow]:
    row = blank_row(chunk)
    with scratch_folder() as scratch:
        config, output = scratch / "config.txt", scratch / "maze.txt"
        config.write_text(_config_for(generator, chunk.spec, row, output), encoding="utf-8")
        arguments = fill(split_command(generator.command), {"config": config})
        watcher = _FileWatcher(output)
        execution = run_command(arguments, scratch, seconds=generator.seconds, is_done=watcher)
        if not output.is_file():
            return [row._replace(problems=f"wrote no OUTPUT_FILE and {execution.account()}")]
        text = ""
        try:
            text = read_maze_text(output)
            maze = parse_maze(text)
        except MalformedMazeError as error:
            problems = f"{error}; the program {execution.account()}"
            return [row._replace(problems=problems, failing_maze=on_one_line(text))]
    row = _with_findings(row, maze, chunk.spec)
    if row.problems and execution.ending is Ending.TIMEOUT:
        row = row._replace(problems=f"{row.problems}; the program {execution.account()}")
    return [row._replace(failing_maze=on_one_line(text)) if is_failing(row) else row]


def blank_row(chunk: Chunk) -> CommandMazeRow:
    """The row of a chunk of one maze, before anything is known about that maze."""
    (seed,), (mode,) = chunk.seeds, chunk.modes
    return CommandMazeRow(seed, chunk.algorithm, mode, *chunk.spec.columns)


def is_failing(row: CommandMazeRow) -> bool:
    """A perfect maze fails by any problem; a braided one by a real dead end too."""
    return bool(row.problems) or (row.mode is Mode.BRAIDED and not row.bonus)


def ran_out_of_time(row: CommandMazeRow) -> bool:
    return "ran out of time" in row.problems


def _config_for(generator: UserGenerator, spec: MazeSpec, row: CommandMazeRow, output: Path) -> str:
    values = {
        "WIDTH": str(spec.width),
        "HEIGHT": str(spec.height),
        "ENTRY": write_point(spec.entry),
        "EXIT": write_point(spec.exit),
        "OUTPUT_FILE": str(output),
        "PERFECT": str(row.mode is Mode.PERFECT),
        generator.seed_key: str(row.seed),
    }
    return with_values(generator.config_text, values)


def _with_findings(row: CommandMazeRow, maze: Maze, spec: MazeSpec) -> CommandMazeRow:
    findings = check_maze(maze)
    mismatches = _mismatches(maze, spec)
    if row.mode is Mode.PERFECT and findings.loops:
        mismatches.append(f"PERFECT=True, but it has loops: {findings.loops}")
    if row.mode is Mode.BRAIDED and findings.verdict is Verdict.PERFECT:
        mismatches.append("PERFECT=False, but it has no loop")
    return row._replace(
        real_dead_ends=len(findings.real_dead_ends),
        enclosed_dead_ends=len(findings.enclosed_dead_ends),
        loops=findings.loops,
        path_length=findings.path_length,
        verdict=findings.verdict,
        bonus=findings.bonus and not mismatches,
        problems="; ".join(mismatches + [problem.message for problem in findings.problems]),
        maze_id="M" + sha256(b"%d:" % maze.width + maze.walls).hexdigest()[:16],
    )


def _mismatches(maze: Maze, spec: MazeSpec) -> list[str]:
    found = []
    if (maze.width, maze.height) != (spec.width, spec.height):
        found.append(f"its size is {maze.width}x{maze.height}, not {spec.size}")
    for name, given, wanted in ("entry", maze.entry, spec.entry), ("exit", maze.exit, spec.exit):
        if given and given != wanted:
            found.append(f"its {name} is {write_point(given)}, not {write_point(wanted)}")
    return found


class _FileWatcher:
    """Says when a file is complete and unchanged, so that a menu after it is not waited for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text = ""
        self._complete_since: float | None = None

    def __call__(self) -> bool:
        try:
            text = read_maze_text(self._path) if self._path.is_file() else ""
        except (OSError, MalformedMazeError):
            return False
        if text != self._text:
            self._text = text
            self._complete_since = monotonic() if _is_complete(text) else None
        since = self._complete_since
        return since is not None and monotonic() - since >= SETTLING_SECONDS


def _is_complete(text: str) -> bool:
    try:
        maze = parse_maze(text)
    except MalformedMazeError:
        return False
    # Without a final line end, only arriving at the exit shows that the path is all there.
    return bool(maze.path) and (text.endswith("\n") or follow_path(maze).cells[-1:] == [maze.exit])
