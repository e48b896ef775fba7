"""Writes the boards and solutions of a solve-all report as a file for Sokoban programs."""

from itertools import chain, groupby
from pathlib import Path

from batch.files.writing import save
from batch.records.solve_row import SOLVE_TABLE, SolveRow
from batch.records.status import Status
from batch.sokoban.formats.sok import SOK_HEADER, sok_entry
from batch.sokoban.level import Level


def save_solutions(report: Path, target: Path) -> Path:
    """Say where the file went: beside `target` if that cannot be replaced."""
    with_boards = (row for row in SOLVE_TABLE.read(report) if row.board)
    levels = groupby(with_boards, key=lambda row: (row.collection, row.level))
    return save(target, chain([SOK_HEADER], (_entry(list(rows)) for _, rows in levels)))


def _entry(rows: list[SolveRow]) -> str:
    first = rows[0]
    level = Level.from_board(first.board, first.collection, first.level, first.title)
    solutions = {row.solver: row.solution for row in rows if row.status is Status.SOLVED}
    return sok_entry(level, solutions)
