"""Find the mazes that several seeds gave, which usually means that the seed is not being read."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from typing import NamedTuple

from batch.records.maze_rows import CommandMazeRow, Mode


class Repeat(NamedTuple):
    """A maze that several seeds gave."""

    mode: Mode
    size: str
    seeds: list[str]  # the first few
    times: int


def find_repeats(rows: Iterable[CommandMazeRow], examples: int) -> tuple[int, list[Repeat]]:
    """How many mazes an earlier seed had already given, and the commonest of them."""
    mazes = (
        (row.mode.value, f"{row.width}x{row.height}", row.maze_id, str(row.seed))
        for row in rows
        if row.maze_id
    )
    count = 0
    repeats: list[Repeat] = []
    # A nameless database spills to disk, so memory stays flat however long the report is.
    with closing(sqlite3.connect("")) as database:
        database.execute("CREATE TABLE mazes (mode, size, id, seed)")
        database.executemany("INSERT INTO mazes VALUES (?, ?, ?, ?)", mazes)
        for mode, size, maze_id, times in database.execute(
            "SELECT mode, size, id, count(*) FROM mazes GROUP BY 1, 2, 3 "
            "HAVING count(*) > 1 ORDER BY count(*) DESC, min(rowid)"
        ):
            count += times - 1
            if len(repeats) < examples:
                seeds = database.execute(
                    "SELECT seed FROM mazes WHERE (mode, size, id) = (?, ?, ?) "
                    "ORDER BY rowid LIMIT ?",
                    (mode, size, maze_id, examples),
                )
                repeats.append(Repeat(Mode(mode), size, [seed for (seed,) in seeds], times))
    return count, repeats
