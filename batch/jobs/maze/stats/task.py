"""The worker's part of `maze-stats`: make and measure the mazes of a run of seeds."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from batch.maze.core.generator import Generator
from batch.maze.core.metrics import MazeMetrics
from batch.maze.spec import MazeSpec
from batch.records.maze_rows import MazeRow, Mode


class Chunk(NamedTuple):
    """One maze for each seed and mode, in that order. `modes` has perfect before braided."""

    spec: MazeSpec
    algorithm: str
    modes: tuple[Mode, ...]
    seeds: range


def measure_chunk(chunk: Chunk, _progress: Callable[[int], None] | None = None) -> list[MazeRow]:
    spec, algorithm = chunk.spec, chunk.algorithm
    generator, metrics = _generator_and_metrics(spec, algorithm)
    entry, exit = generator.grid.cell_at(*spec.entry), generator.grid.cell_at(*spec.exit)
    columns = spec.columns
    rows = []
    for seed in chunk.seeds:
        # A seed's braided board starts as its perfect maze, so one carving serves both.
        generator.carve(seed)
        for mode in chunk.modes:
            if mode is Mode.BRAIDED:
                generator.braid()
            metrics.explore(entry)
            rows.append(
                MazeRow(
                    seed,
                    algorithm,
                    mode,
                    *columns,
                    metrics.real_dead_ends,
                    metrics.enclosed_dead_ends,
                    metrics.loops,
                    metrics.distance_to(exit),
                    generator.attempts,
                    generator.refused_walls,
                )
            )
    return rows


@lru_cache(maxsize=1)
def _generator_and_metrics(spec: MazeSpec, algorithm: str) -> tuple[Generator, MazeMetrics]:
    generator = Generator(algorithm, spec.width, spec.height, spec.entry)
    return generator, MazeMetrics(generator.grid)
