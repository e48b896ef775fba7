"""Mazes a second on one core, each carver beside mazelib's of the same name.

Ours are seeded, counted, solved and made into rows; mazelib only carves. The two take turns and
each keeps its best, so a busy machine slows both alike.
"""

from importlib import import_module
from time import process_time

from batch.jobs.maze.stats.task import Chunk, measure_chunk
from batch.maze.spec import MazeSpec
from batch.records.maze_rows import Mode
from tests.benchmarks.harness import figure, finish

SPEC = MazeSpec.of(20, 15)
MAZELIB_CLASSES = {
    "backtracker": "BacktrackingGenerator",
    "kruskal": "Kruskal",
    "prim": "Prims",
    "wilson": "Wilsons",
}
TURNS, TURN_SECONDS, SEEDS_A_CALL = 5, 0.15, 200


def calls_a_second(action):
    start, calls = process_time(), 0
    while (elapsed := process_time() - start) < TURN_SECONDS:
        action(calls)
        calls += 1
    return calls / elapsed


def our_rate(algorithm, mode):
    def measure(call):
        seeds = range(call * SEEDS_A_CALL, (call + 1) * SEEDS_A_CALL)
        measure_chunk(Chunk(SPEC, algorithm, (mode,), seeds))

    return calls_a_second(measure) * SEEDS_A_CALL


def mazelib_rate(algorithm):
    name = MAZELIB_CLASSES[algorithm]
    generator = getattr(import_module(f"mazelib.generate.{name}"), name)(SPEC.height, SPEC.width)
    return calls_a_second(lambda _: generator.generate())


def beats_mazelib(algorithm):
    turns = [
        (*(our_rate(algorithm, mode) for mode in Mode), mazelib_rate(algorithm))
        for _ in range(TURNS)
    ]
    perfect, braided, mazelib = map(max, zip(*turns, strict=True))
    figure(f"{algorithm}, perfect", perfect, "mazes/s")
    figure(f"{algorithm}, braided", braided, "mazes/s")
    figure(f"mazelib's {MAZELIB_CLASSES[algorithm]}", mazelib, "mazes/s")
    return figure(f"{algorithm}, perfect, over mazelib's", perfect / mazelib, "times", at_least=20)


if __name__ == "__main__":
    finish(*map(beats_mazelib, MAZELIB_CLASSES))
