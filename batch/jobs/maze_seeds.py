"""The worker's half of `maze-stats`: make and measure the mazes of a run of seeds."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from batch.maze.core.generator import Generator
from batch.maze.core.survey import Survey
from batch.maze.plan import Plan
from batch.records.maze_rows import MazeRow, Mode


class Chunk(NamedTuple):
    """One maze for each seed and mode, in that order. `modes` has perfect before braided."""

    plan: Plan
    algorithm: str
    modes: tuple[Mode, ...]
    seeds: range


def measure_chunk(chunk: Chunk, _progress: Callable[[int], None] | None = None) -> list[MazeRow]:
    plan, algorithm = chunk.plan, chunk.algorithm
    generator, survey = _tools_for(plan, algorithm)
    entry, exit = generator.grid.cell_at(*plan.entry), generator.grid.cell_at(*plan.exit)
    layout = (plan.width, plan.height, *plan.entry, *plan.exit)
    rows = []
    for seed in chunk.seeds:
        # A seed's braided board starts as its perfect maze, so one carving serves both.
        generator.carve(seed)
        for mode in chunk.modes:
            if mode is Mode.BRAIDED:
                generator.braid()
            survey.explore(entry)
            rows.append(
                MazeRow(
                    seed,
                    algorithm,
                    mode,
                    *layout,
                    survey.real_dead_ends,
                    survey.enclosed_dead_ends,
                    survey.loops,
                    survey.distance_to(exit),
                    generator.attempts,
                    generator.refused_walls,
                )
            )
    return rows


@lru_cache(maxsize=1)
def _tools_for(plan: Plan, algorithm: str) -> tuple[Generator, Survey]:
    generator = Generator(algorithm, plan.width, plan.height, plan.entry)
    return generator, Survey(generator.grid)
