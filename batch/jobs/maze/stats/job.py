"""A run of `maze-stats`: which mazes it makes, and the tables that it leaves beside its report."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from batch.files.errors import UserError
from batch.files.outputs import FileKind
from batch.files.writing import side_file
from batch.installation.cores import MAZE
from batch.jobs.maze.stats.earlier_lines import tally_lines
from batch.jobs.maze.stats.tally import Tally
from batch.jobs.maze.stats.task import Chunk, measure_chunk
from batch.maze.maze import DEFAULT_ALGORITHM, check_algorithm
from batch.maze.spec import MazeSpec, write_point
from batch.records.maze_rows import (
    COUNT_TABLE,
    MAZE_TABLE,
    SUMMARY_TABLE,
    CommandMazeRow,
    MazeRow,
    Mode,
)
from batch.records.table import Row, Table
from batch.runner.job import Export, Failure, Job

SeedRow = TypeVar("SeedRow", MazeRow, CommandMazeRow)

MAX_SEEDS = 10**9
OUR_GENERATOR = "puzzle-batch"
COUNTS_ENDING, SUMMARY_ENDING = "_counts.csv", "_summary.csv"

# About 15 ms of work: long enough to hide the pool's cost, short enough to lose little.
CELLS_PER_CHUNK = 75_000
MOST_SEEDS_PER_CHUNK = 500


@dataclass(frozen=True)
class Sweep:
    """One maze for each spec, algorithm, seed and mode, in that order. Specs differ in size."""

    specs: tuple[MazeSpec, ...] = (MazeSpec.of(),)
    algorithms: tuple[str, ...] = (DEFAULT_ALGORITHM,)
    modes: tuple[Mode, ...] = tuple(Mode)
    seeds: int = 1000
    first_seed: int = 1


class SweepJob(Job[Chunk, SeedRow]):
    """What a sweep has in common, whoever's generator makes the mazes."""

    command = "maze-stats"
    core = MAZE
    growing: tuple[str, ...] = ("seeds",)

    def __init__(self, sweep: Sweep, generator: str, **more_settings: Any) -> None:
        if not 1 <= sweep.seeds <= MAX_SEEDS:
            raise UserError(f"--seeds must be from 1 to {MAX_SEEDS:,}, not {sweep.seeds}")
        self._specs = tuple(dict.fromkeys(sweep.specs))
        self._algorithms = tuple(dict.fromkeys(sweep.algorithms))
        self._modes = tuple(mode for mode in Mode if mode in sweep.modes)
        self._seeds = range(sweep.first_seed, sweep.first_seed + sweep.seeds)
        groups = [
            (algorithm, mode, spec.width, spec.height)
            for spec, algorithm, mode in product(self._specs, self._algorithms, self._modes)
        ]
        self.tally = Tally(groups, generator)
        self.total = len(groups) * sweep.seeds
        self.settings = {
            "size": [spec.size for spec in self._specs],
            "entry": [write_point(spec.entry) for spec in self._specs],
            "exit": [write_point(spec.exit) for spec in self._specs],
            "algorithm": list(self._algorithms),
            "mode": [mode.value for mode in self._modes],
            "seeds": sweep.seeds,
            "first_seed": sweep.first_seed,
            **more_settings,
        }

    def key(self, row: SeedRow) -> str:
        return _key(row.algorithm, row.mode, row.width, row.height, row.seed)

    def reuse(self, task: Chunk, earlier: Callable[[str], SeedRow | None]) -> list[SeedRow] | None:
        rows = []
        for seed, mode in product(task.seeds, task.modes):
            row = earlier(_key(task.algorithm, mode, task.spec.width, task.spec.height, seed))
            if row is None:
                return None
            rows.append(row)
        return rows

    def observe(self, rows: list[SeedRow]) -> None:
        self.tally.add(rows)

    def status(self) -> str:
        """The text at the end of the progress bar."""
        return ""

    @property
    def report_kind(self) -> FileKind:
        return MAZE_TABLE.kind  # the report of a user's generator has these columns too

    def exports(self, report: Path) -> list[Export]:
        tally = self.tally
        return [
            _side_table(side_file(report, COUNTS_ENDING), COUNT_TABLE, tally.counts),
            _side_table(side_file(report, SUMMARY_ENDING), SUMMARY_TABLE, tally.summary),
        ]


class MazeStatsJob(SweepJob[MazeRow]):
    """A sweep of the built-in carvers. `UserError` if any of its mazes is impossible."""

    table = MAZE_TABLE
    adopts = True

    def __init__(self, sweep: Sweep) -> None:
        for algorithm in sweep.algorithms:
            check_algorithm(algorithm)
        for spec in sweep.specs:
            spec.check(sweep.modes)
        super().__init__(sweep, OUR_GENERATOR)
        self.work = measure_chunk

    def tasks(self) -> Iterator[Chunk]:
        for spec, algorithm in product(self._specs, self._algorithms):
            for start in _chunk_starts(spec, self._seeds):
                yield self._chunk(spec, algorithm, start)

    def task_opened_by(self, row: MazeRow) -> tuple[int, Chunk, int] | None:
        earlier_chunks = 0
        for spec, algorithm in product(self._specs, self._algorithms):
            starts = _chunk_starts(spec, self._seeds)
            group = algorithm, self._modes[0], spec.width, spec.height
            if (row.algorithm, row.mode, row.width, row.height) == group and row.seed in starts:
                chunk = self._chunk(spec, algorithm, row.seed)
                rows = len(chunk.seeds) * len(chunk.modes)
                return earlier_chunks + starts.index(row.seed), chunk, rows
            earlier_chunks += len(starts)
        return None

    def adopt(self, task: Chunk, lines: str) -> bool:
        return tally_lines(self.tally, task, lines)

    def failed(self, task: Chunk, failure: Failure) -> list[MazeRow]:
        return []

    def _chunk(self, spec: MazeSpec, algorithm: str, first_seed: int) -> Chunk:
        stop = min(first_seed + _chunk_starts(spec, self._seeds).step, self._seeds.stop)
        return Chunk(spec, algorithm, self._modes, range(first_seed, stop))


def _chunk_starts(spec: MazeSpec, seeds: range) -> range:
    fitting = CELLS_PER_CHUNK // (spec.width * spec.height)
    return seeds[:: max(1, min(fitting, MOST_SEEDS_PER_CHUNK))]


def _side_table(path: Path, table: Table[Row], rows: Callable[[], Iterable[Row]]) -> Export:
    return Export(path, table.kind, lambda _: table.lines(rows()), is_summary=True)


def _key(algorithm: str, mode: Mode, width: int, height: int, seed: int) -> str:
    return f"{algorithm} {mode} {width}x{height} {seed}"
