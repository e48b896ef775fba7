"""The attempts that the page lists and can play, as data for its script."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from batch.report.sokoban.attempts import FAULTS, RAN_OUT
from batch.report.sources import Source
from batch.sokoban.level import MAX_SIDE, rows_from_board

ALL_ROWS_UP_TO = 10_000
NOTABLE_OF_EACH_KIND = 300
SOLUTION_LETTERS = 3_000_000
LONGEST_TEXT = 400
LURD = re.compile("[lurdLURD]*")

NUMBERS = ["level", "solution_length", "pushes", "visited_states", "seconds", "boxes"]
TEXTS = ["title", "detail", "optimal", "lower_bound"]
FIELDS = [
    "row",
    "collection",
    "solver_run",
    "status",
    "same",
    *NUMBERS,
    *TEXTS,
    "board",
    "solution",
]


@dataclass(frozen=True)
class Listing:
    rows: dict[int, dict[str, Any]]  # by place in the table of attempts
    boards: list[str]  # XSB; a row's `board` is an index into this
    rows_left_out: int
    solutions_left_out: int

    def data(self) -> dict[str, Any]:
        rows = [[row[field] for field in FIELDS] for row in self.rows.values()]
        return {"fields": FIELDS, "rows": rows, "boards": self.boards}


def make_listing(
    attempts: pd.DataFrame, sources: Sequence[Source], featured: Collection[int]
) -> Listing:
    """All attempts, or the notable ones of a large run. Those `featured` are always there."""
    chosen = attempts if len(attempts) <= ALL_ROWS_UP_TO else _notable(attempts, featured)
    playable = _within_budget(chosen, featured)
    rows: dict[int, dict[str, Any]] = {}
    boards: dict[str, int] = {}
    for index, source in enumerate(sources):
        own = chosen[chosen["source"] == index].reset_index(names="row")
        by_line = {attempt["line"]: attempt for attempt in own.to_dict("records")}
        for line, cells in source.rows_at(by_line):
            attempt = by_line[line]
            solution = _solution(cells, attempt) if attempt["row"] in playable else None
            rows[attempt["row"]] = {
                **{name: attempt[name] for name in ("row", "solver_run", "status")},
                **{name: _plain_number(attempt[name]) for name in NUMBERS},
                **{name: cells.get(name, "")[:LONGEST_TEXT] for name in TEXTS},
                "collection": attempt["collection"][:LONGEST_TEXT],
                "same": attempt["board"],
                "board": boards.setdefault(cells["board"], len(boards)),
                "solution": solution,
            }
    solutions = sum(row["solution"] is not None for row in rows.values())
    return Listing(
        rows,
        [_as_xsb(board) for board in boards],
        rows_left_out=len(attempts) - len(rows),
        solutions_left_out=int(chosen["solved"].sum()) - solutions,
    )


def _notable(attempts: pd.DataFrame, featured: Collection[int]) -> pd.DataFrame:
    status, solved = attempts["status"], attempts[attempts["solved"]]
    kinds = [
        *(attempts.index[status == fault] for fault in (*FAULTS, "unsolvable")),
        attempts.index[status.isin(RAN_OUT)],
        *(
            solved[column].nlargest(NOTABLE_OF_EACH_KIND).index
            for column in ("seconds", "visited_states", "solution_length")
        ),
    ]
    places = {*featured, *(place for kind in kinds for place in kind[:NOTABLE_OF_EACH_KIND])}
    return attempts.loc[sorted(places)]


def _within_budget(chosen: pd.DataFrame, featured: Collection[int]) -> set[int]:
    """The solutions to include: the featured first, and the short before the long."""
    lengths = chosen.loc[chosen["solved"], "solution_length"].dropna().sort_values(kind="stable")
    is_featured = lengths.index.isin(list(featured))
    first = lengths[is_featured & (lengths <= SOLUTION_LETTERS / 100)]
    ordered = pd.concat([first, lengths.drop(first.index)])
    return set(ordered.index[ordered.cumsum() <= SOLUTION_LETTERS])


def _solution(cells: dict[str, str], attempt: dict[Any, Any]) -> str | None:
    """None if it is not whole: Excel cuts a cell at 32,767 characters."""
    solution = cells["solution"]
    is_whole = len(solution) == attempt["solution_length"] and LURD.fullmatch(solution)
    return solution if is_whole else None


def _as_xsb(board: str) -> str:
    try:
        rows = rows_from_board(board)
    except ValueError:
        return ""
    return "\n".join(rows) if max(map(len, (rows, *rows))) <= MAX_SIDE else ""


def _plain_number(number: float) -> float | None:
    if math.isnan(number):
        return None
    return int(number) if number == int(number) else number
