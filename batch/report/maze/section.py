"""Gathers what the page says about maze-stats and maze-check reports."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from batch.records.maze_rows import Mode
from batch.report.charts import Chart, colours_of
from batch.report.maze import charts, tables
from batch.report.maze.tables import COUNTS
from batch.report.maze.worst_maze import MOST_CELLS_DRAWN, draw_row
from batch.report.sources import Source

MOST_SUMMARY_ROWS = 200
MOST_TABULATED_GROUPS = 48
MOST_PAIRS = 100
MOST_HISTOGRAMS = 6
MOST_FILES = 50


def maze_section(sources: Sequence[Source]) -> dict[str, Any]:
    everything = tables.concatenate(sources)
    mazes = everything.dropna(subset=COUNTS)  # a user's generator may have written nothing
    section = {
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
        return section
    summary, table = tables.summarise(mazes), tables.tabulate(mazes)
    colours = colours_of(list(summary["carver"].unique()))
    width, height = tables.commonest_size(summary)
    size = f"{width}x{height}"

    def of_that_size(groups: pd.DataFrame) -> pd.DataFrame:
        return groups[(groups["width"] == width) & (groups["height"] == height)]

    by_carver = list(of_that_size(table).groupby("carver", observed=True))
    rows = _modes_together(summary)
    braided = summary[summary["mode"] == Mode.BRAIDED]
    return section | {
        "size": size,
        "sizes": len(summary[["width", "height"]].drop_duplicates()),
        "carvers": summary["carver"].nunique(),
        "colours": colours,
        "braided": braided["mazes"].sum(),
        "flawed": braided["flawed"].sum(),
        "groups": len(summary),
        "summary": rows[:MOST_SUMMARY_ROWS],
        "summary_left_out": len(rows[MOST_SUMMARY_ROWS:]),
        "modes": set(summary["mode"]),
        "histograms": [
            charts.histograms(own, str(carver), size) for carver, own in by_carver[:MOST_HISTOGRAMS]
        ],
        "histograms_left_out": len(by_carver[MOST_HISTOGRAMS:]),
        "charts": _comparisons(summary, of_that_size(summary), size, colours),
        "worst": _worst_boards(summary, of_that_size(summary), mazes, sources),
        "tabulation": _tabulation(table),
    }


def _modes_together(summary: pd.DataFrame) -> list[dict[str, Any]]:
    """A row for each carver and size, which holds the summary of each of its modes."""
    rows: dict[tuple[str, int, int], dict[str, Any]] = {}
    for group in summary.sort_values(["carver", "cells"], kind="stable").to_dict("records"):
        key = group["carver"], group["width"], group["height"]
        row = rows.setdefault(key, {"carver": key[0], "size": f"{key[1]}x{key[2]}"})
        row[group["mode"]] = group
    return list(rows.values())


def _comparisons(
    summary: pd.DataFrame, one_size: pd.DataFrame, size: str, colours: dict[str, str]
) -> list[Chart]:
    drawn = []
    for mode, own in one_size[one_size["carver"].isin(colours)].groupby("mode", observed=True):
        if len(own) > 1:
            drawn.append(charts.side_by_side(own, str(mode), size, colours))
    for mode, own in summary[summary["carver"].isin(colours)].groupby("mode", observed=True):
        if own["cells"].nunique() > 1:
            drawn.append(charts.against_size(own, str(mode), colours))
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


def check_section(sources: Sequence[Source]) -> list[dict[str, Any]]:
    reports = []
    for source in sources:
        rows = source.rows
        without_bonus = rows.loc[~rows["bonus"], "line"]
        listed = source.rows_at(without_bonus.iloc[:MOST_FILES])
        reports.append(
            {
                "label": source.label,
                "files": len(rows),
                "bonus": len(rows) - len(without_bonus),
                "verdicts": rows["verdict"].value_counts().to_dict(),
                "without_bonus": [row for _, row in listed],
            }
        )
    return reports
