"""How the time for a braided and measured maze grows from 200x200 to 2000x2000 cells.

The exponent is that of time = cells ** exponent: 1 is linear and 2 quadratic. A little over 1 is
to be expected, since the small maze fits in the processor's cache and the large one does not.
"""

from functools import partial
from math import log
from time import process_time

from batch.jobs.maze.stats.task import Chunk, measure_chunk
from batch.maze.maze import ALGORITHMS
from batch.maze.spec import MazeSpec
from batch.records.maze_rows import Mode
from tests.benchmarks.harness import figure, finish

SEEDS_BY_SIDE = {200: 30, 630: 6, 2000: 2}
REPEATS = 2


def cpu_seconds(action):
    start = process_time()
    action()
    return process_time() - start


def seconds_a_maze(algorithm, side):
    chunk = Chunk(MazeSpec.of(side, side), algorithm, (Mode.BRAIDED,), range(SEEDS_BY_SIDE[side]))
    measure = partial(measure_chunk, chunk)
    return min(cpu_seconds(measure) for _ in range(REPEATS)) / len(chunk.seeds)


def grows_linearly(algorithm):
    seconds = {side: seconds_a_maze(algorithm, side) for side in SEEDS_BY_SIDE}
    for side, time in seconds.items():
        figure(f"{algorithm}, {side}x{side}", time / side**2 * 1e9, "ns a cell")
    small, large = min(seconds), max(seconds)
    exponent = log(seconds[large] / seconds[small]) / log((large / small) ** 2)
    return figure(f"{algorithm}, exponent", exponent, at_most=1.3)


if __name__ == "__main__":
    finish(*map(grows_linearly, ALGORITHMS))
