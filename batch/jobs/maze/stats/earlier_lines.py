"""Counts a whole chunk of an earlier report from its text.

Making a row of each line would cost a resumed run about as much as making the mazes again.
"""

import re

from batch.jobs.maze.stats.tally import Tally
from batch.jobs.maze.stats.task import Chunk

DEAD_ENDS_AND_THE_REST = r"(\d+),(\d+),\d+,\d+,\d+,\d+"


def tally_lines(tally: Tally, chunk: Chunk, lines: str) -> bool:
    """Add these lines to the tally if they are just the chunk's, in order; else say False."""
    spec = chunk.spec
    layout = ",".join(map(str, (spec.width, spec.height, *spec.entry, *spec.exit)))
    # One match is one seed: a line for each mode, in the columns of `MazeRow`.
    after_the_seed = (
        f",{chunk.algorithm},{mode},{layout},{DEAD_ENDS_AND_THE_REST}\n" for mode in chunk.modes
    )
    pattern = r"^(-?\d+)" + r"\1".join(after_the_seed)
    found = re.findall(pattern, lines, re.ASCII | re.MULTILINE)
    columns = [list(map(int, column)) for column in zip(*found, strict=True)]
    if columns[:1] != [list(chunk.seeds)]:
        return False
    for mode, real, enclosed in zip(chunk.modes, columns[1::2], columns[2::2], strict=True):
        group = chunk.algorithm, mode, spec.width, spec.height
        tally.add_many(group, chunk.seeds, real, enclosed)
    return True
