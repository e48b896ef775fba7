"""How fast levels are read, judged and given an id, and whether memory stays flat meanwhile.

The one option is the number of levels: `tox -e bench -- level_reading 1000000`.
"""

import sys
import tempfile
import time
from pathlib import Path

import psutil

from batch.sokoban.formats.reading import read_levels
from batch.sokoban.generator import generate
from tests.benchmarks.harness import figure, finish


def write_collection(path, count):
    boards = ["\n".join(generate(seed, 10, 10, 4, breadth=2).rows) for seed in range(100)]
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"; {n}\n{boards[n % len(boards)]}\n\n" for n in range(count))


def main(count):
    process, sizes = psutil.Process(), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "levels.xsb")
        write_collection(path, count)
        start = time.process_time()
        for level in read_levels([path]):
            if level.number % 1000 == 0:
                sizes.append(process.memory_info().rss / 2**20)
        seconds = time.process_time() - start
    assert level.number == count
    growth = max(sizes) - sizes[0]
    finish(
        figure("reading a 10x10 level", seconds / count * 1000, "ms", at_most=0.2),
        figure(f"memory gained from level 1,000 to {count:,}", growth, "MB", at_most=2),
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30_000)
