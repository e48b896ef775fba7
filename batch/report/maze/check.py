"""What the page says about a maze-check report."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from batch.files.errors import UserError
from batch.maze.check import ASSIGNMENT, Thresholds
from batch.maze.hex_file import from_one_line, parse_maze
from batch.records.maze_rows import CheckRow, Verdict
from batch.report.charts import Chart
from batch.report.listing import LONGEST_TEXT, Column, Layout, make_listing
from batch.report.maze.drawing import those_that_fit, with_faults
from batch.report.sources import Kind, Source
from batch.report.wording import counted

LAYOUT = Layout(
    columns=(
        Column("file", "File", "prose", "always"),
        Column("verdict", "Verdict", "status"),
        Column("earned", "Bonus", "choice", "always"),
        Column("real_dead_ends", "Real dead ends"),
        Column("loops", "Loops"),
        Column("reason", "Reason", "prose", "always"),
    )
)


def section(sources: Sequence[Source], most_bytes: int) -> dict[str, Any]:
    rows = sources[0].rows
    rows = rows.assign(
        earned=rows["bonus"].map({True: "yes", False: "no"}),
        reason=[_reason(row) for row in rows.to_dict("records")],
    )
    without = rows[~rows["bonus"]]
    return {
        "files": len(rows),
        "without": len(without),
        "verdicts": {verdict: rows["verdict"].eq(verdict).sum() for verdict in Verdict},
        "pictures": those_that_fit(_pictures(sources[0], without), most_bytes // 2),
        "listing": make_listing(rows, sources, LAYOUT, most_bytes // 2, notable=[without.index]),
    }


def _reason(row: dict[Any, Any]) -> str:
    """Why a file has no bonus. A sound maze that lacks it has no `problems` to say so."""
    reasons = [row["problems"]] if row["problems"] else []
    dead_ends = counted(row.get("real_dead_ends", float("nan")), "real dead end")
    if row["verdict"] == Verdict.PERFECT:
        reasons.append(f"a perfect maze, with {dead_ends}: the bonus is for a Pac-Man board")
    elif row["verdict"] == Verdict.PAC_MAN and row.get("real_dead_ends"):
        reasons.append(f"{dead_ends}, and the bonus allows none")
    return "; ".join(reasons)


def _pictures(source: Source, rows: pd.DataFrame) -> Iterator[Chart]:
    given = (source.options.get(name) for name in Thresholds._fields)
    limits = (
        own if isinstance(own, int) else usual for own, usual in zip(given, ASSIGNMENT, strict=True)
    )
    thresholds = Thresholds(*limits)
    for (_, cells), reason in zip(source.rows_at(rows["line"]), rows["reason"], strict=True):
        picture = Chart(cells["file"][:LONGEST_TEXT], f"{reason[:LONGEST_TEXT]}.")
        try:
            if cells.get("failing_maze"):
                maze = parse_maze(from_one_line(cells["failing_maze"]))
                picture.address = with_faults(maze, thresholds)
            elif cells["verdict"] != Verdict.MALFORMED:
                raise UserError("the CSV does not hold this maze")
        except UserError as error:
            picture.note += f" Not drawn: {error}."
        yield picture


MAZE_CHECK = Kind(
    "maze-check",
    CheckRow,
    section,
    loaded=("verdict", "bonus", "problems"),
    looked_up=("file",),
    if_present=("real_dead_ends", "loops"),
)
