"""The charts of maze-stats reports."""

import numpy as np
import pandas as pd

from batch.maze.pictures.board import Mark
from batch.maze.pictures.layout import COLOURS
from batch.records.maze_rows import Mode
from batch.report.charts import INK, Chart, Series, draw_bars, log_ticks, percent_ticks

HISTOGRAMS = (
    ("real_dead_ends", "real", COLOURS[Mark.REAL]),
    ("enclosed_dead_ends", "enclosed", COLOURS[Mark.ENCLOSED]),
)


def histograms(table: pd.DataFrame, name: str) -> Chart:
    """`table` is the tabulation of one carver, mode and size."""
    chart = Chart(f"Dead ends of {name}")
    with chart.drawing(2.3) as figure:
        panels = figure.subplots(1, 2, width_ratios=(3, 2))
        for axes, (column, kind, colour) in zip(panels, HISTOGRAMS, strict=True):
            axes.set_xlabel(kind)
            draw_bars(axes, table.groupby(column)["mazes"].sum(), colour)
        panels[0].set_ylabel("mazes")
    return chart


def side_by_side(summary: pd.DataFrame, mode: str, size: str, series: dict[str, Series]) -> Chart:
    """`summary` has a row for each carver, all of this mode and size."""
    places = np.arange(len(summary))
    shades = [series[carver].colour for carver in summary["carver"]]
    if mode == Mode.PERFECT:
        value, low, high = summary["mean"], summary["min"], summary["max"]
        label, note = "real dead ends", "The mean, with a line from the fewest to the most."
    else:
        value = low = summary["flawed"] / summary["mazes"]
        high, label = summary["bound"], "boards with a real dead end"
        note = "The share seen, with a line to the 95% upper bound on the chance."
    chart = Chart(f"Carvers side by side: {mode}, {size}", note)
    with chart.drawing(1.0 + 0.3 * len(summary)) as figure:
        axes = figure.add_subplot(xlabel=label)
        axes.barh(places, value, 0.6, color=shades)
        axes.errorbar(value, places, xerr=(value - low, high - value), fmt="none", c=INK, capsize=3)
        axes.set_yticks(places, [carver[:20] for carver in summary["carver"]])
        axes.set_xlim(left=0)
        axes.invert_yaxis()
        axes.grid(axis="y", visible=False)
        if mode == Mode.BRAIDED:
            percent_ticks(axes.xaxis)
    return chart


def against_size(summary: pd.DataFrame, mode: str, series: dict[str, Series]) -> Chart:
    """`summary` has the groups of one mode."""
    if mode == Mode.PERFECT:
        shares, label = summary["mean"] / summary["cells"], "real dead ends, share of cells"
        note = "A level line means that dead ends grow in step with the area."
    else:
        shares, label = summary["flawed"] / summary["mazes"], "boards with a real dead end"
        note = "How often braiding leaves a real dead end. Lines at zero lie on one another."
    drawn = {name: look for name, look in series.items() if name in set(summary["carver"])}
    chart = Chart(f"Dead ends against size: {mode}", note, drawn)
    with chart.drawing(2.6) as figure:
        axes = figure.add_subplot(xscale="log", xlabel="cells", ylabel=label)
        for carver, (colour, marker, _) in drawn.items():
            cells = summary.loc[summary["carver"] == carver, "cells"].sort_values()
            axes.plot(
                cells, shares[cells.index], f"{marker}-", c=colour, ms=5, clip_on=False, zorder=3
            )
        axes.set_ylim(0, 1.1 * shares.max() or 0.01)
        percent_ticks(axes.yaxis)
        log_ticks(axes.xaxis)
    return chart
