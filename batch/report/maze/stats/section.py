"""What the page says about maze-stats reports."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from batch.records.maze_rows import COUNT_TABLE, SUMMARY_TABLE, CommandMazeRow, Mode
from batch.report.charts import Chart, Series, series_of
from batch.report.maze.drawing import MOST_CELLS_DRAWN
from batch.report.maze.stats import charts, tables
from batch.report.maze.stats.tables import COUNTS
from batch.report.maze.stats.worst_maze import draw_row
from batch.report.sources import Kind, Source

MOST_SUMMARY_ROWS = 400
MOST_TABULATED_GROUPS = 48
MOST_PAIRS = 100
MOST_HISTOGRAMS = 12


def section(sources: Sequence[Source], _most_bytes: int) -> dict[str, Any]:
    everything = tables.concatenate(sources)
    mazes = everything.dropna(subset=COUNTS)  # a user's generator may have written nothing
    counts = {
        "count": len(mazes),
        "unmeasured": len(everything) - len(mazes),
        "unsound": mazes["problems"].fillna("").ne("").sum() if "problems" in mazes else 0,
        "commands": {
            source.label: source.options["command"]
            for source in sources
            if source.options.get("command")
        },
    }
    if mazes.empty:
        return counts
    summary, table = tables.summarise(mazes), tables.tabulate(mazes)
    series = series_of(list(summary["carver"].unique()))
    width, height = tables.commonest_size(summary)
    size = f"{width}x{height}"

    def of_that_size(groups: pd.DataFrame) -> pd.DataFrame:
        return groups[(groups["width"] == width) & (groups["height"] == height)]

    by_carver = list(of_that_size(table).groupby(["carver", "mode"], observed=True))
    rows = summary.sort_values(["carver", "cells"], kind="stable").to_dict("records")
    perfect = summary[summary["mode"] == Mode.PERFECT]
    braided = summary[summary["mode"] == Mode.BRAIDED]
    return counts | {
        "size": size,
        "sizes": len(summary[["width", "height"]].drop_duplicates()),
        "carvers": summary["carver"].nunique(),
        "series": series,
        "braided": braided["mazes"].sum(),
        "flawed": braided["flawed"].sum(),
        "groups": len(summary),
        "summary": rows[:MOST_SUMMARY_ROWS],
        "summary_left_out": len(rows[MOST_SUMMARY_ROWS:]),
        "perfect": perfect["mazes"].sum(),
        "perfect_means": (perfect["mean"].min(), perfect["mean"].max()),
        "histograms": [
            charts.histograms(own, f"{carver!s}, {mode!s}, {size}")
            for (carver, mode), own in by_carver[:MOST_HISTOGRAMS]
        ],
        "histograms_left_out": len(by_carver[MOST_HISTOGRAMS:]),
        "charts": _comparisons(summary, of_that_size(summary), size, series),
        "worst": _worst_boards(summary, of_that_size(summary), mazes, sources),
        "tabulation": _tabulation(table),
    }


def _comparisons(
    summary: pd.DataFrame, one_size: pd.DataFrame, size: str, series: dict[str, Series]
) -> list[Chart]:
    drawn = []
    for mode, own in one_size[one_size["carver"].isin(series)].groupby("mode", observed=True):
        if len(own) > 1:
            drawn.append(charts.side_by_side(own, str(mode), size, series))
    for mode, own in summary[summary["carver"].isin(series)].groupby("mode", observed=True):
        if own["cells"].nunique() > 1:
            drawn.append(charts.against_size(own, str(mode), series))
    return drawn


def _worst_boards(
    summary: pd.DataFrame, one_size: pd.DataFrame, mazes: pd.DataFrame, sources: Sequence[Source]
) -> list[Chart]:
    """A larger perfect maze always has more dead ends, but a braided one may fail at any size."""
    failures = summary[(summary["mode"] == Mode.BRAIDED) & (summary["max"] > 0)]
    drawable = failures[failures["cells"] <= MOST_CELLS_DRAWN]
    drawn = []
    for mode in Mode:
        groups = one_size[one_size["mode"] == mode]
        if mode is Mode.BRAIDED and len(failures):
            groups = pd.concat([groups, drawable if len(drawable) else failures])
        if groups.empty:
            continue
        worst = groups.iloc[groups["max"].argmax()]
        maze = mazes.loc[worst["worst"]]
        ((_, row),) = sources[maze["source"]].rows_at([maze["line"]])
        heading = f"The {mode} board with the most real dead ends"
        if not worst["max"]:
            heading = f"No {mode} board has a real dead end; this is the first"
        drawn.append(draw_row(row, worst["carver"], heading))
    return drawn


def _tabulation(table: pd.DataFrame) -> list[dict[str, Any]]:
    groups = []
    modes_together = table.groupby(["carver", "width", "height", "mode"], observed=True)
    for (carver, width, height, mode), pairs in modes_together:
        shown = pairs.nlargest(MOST_PAIRS, "mazes").sort_index()
        groups.append(
            {
                "name": f"{carver!s}, {mode!s}, {width!s}x{height!s}",
                "pairs": shown.to_dict("records"),
                "highest": shown["share"].max(),
                "more": len(pairs) - len(shown),
            }
        )
        if len(groups) == MOST_TABULATED_GROUPS:
            break
    return groups


MAZE_STATS = Kind(
    "maze-stats",
    CommandMazeRow,
    section,
    loaded=("seed", "algorithm", "mode", "width", "height", *COUNTS),
    looked_up=("entry_x", "entry_y", "exit_x", "exit_y"),
    if_present=("problems",),
    side_tables=(COUNT_TABLE.columns, SUMMARY_TABLE.columns),
    compares_runs=True,
)
