"""The charts of maze-stats reports."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from batch.maze.pictures.board import Mark
from batch.maze.pictures.layout import COLOURS
from batch.records.maze_rows import Mode
from batch.report.charts import (
    FULL_WIDTH,
    HALF_WIDTH,
    INK,
    Chart,
    log_ticks,
    percent_ticks,
    whole_ticks,
)

MOST_BARS = 60
FEWEST_BARS = 5

HISTOGRAMS = (
    ("real_dead_ends", "real", COLOURS[Mark.REAL]),
    ("enclosed_dead_ends", "enclosed", COLOURS[Mark.ENCLOSED]),
)


def histograms(table: pd.DataFrame, carver: str, size: str) -> Chart:
    """`table` is the tabulation of one carver and size."""
    modes = table["mode"].unique()
    chart = Chart(f"Dead ends of {carver}, {size}")
    with chart.drawing((FULL_WIDTH, 2.3)) as figure:
        panels = iter(figure.subplots(1, 2 * len(modes), width_ratios=_widths(modes)))
        for column, name, colour in HISTOGRAMS:
            for mode in modes:
                axes = next(panels)
                axes.set(title=mode, xlabel=f"{name} dead ends")
                own = table[table["mode"] == mode]
                _histogram(axes, own.groupby(column)["mazes"].sum(), colour)
        figure.axes[0].set_ylabel("mazes")
    return chart


def _widths(modes: list[str]) -> list[float]:
    """Only the real dead ends of perfect mazes are spread widely."""
    return [2.2 if mode == Mode.PERFECT else 1.3 for mode in modes] + [1] * len(modes)


def _histogram(axes: Axes, mazes: "pd.Series[int]", colour: str) -> None:
    low, high = int(mazes.index.min()), int(mazes.index.max())
    step = math.ceil((high - low + 1) / MOST_BARS)
    bins = mazes.groupby((mazes.index - low) // step * step + low + (step - 1) / 2).sum()
    bars = axes.bar(bins.index, bins, 0.86 * step, color=colour, edgecolor=INK, lw=0.4)
    if high - low < FEWEST_BARS:
        # A rare exception is the point of the chart, and its bar is too low to see.
        axes.bar_label(bars, [f"{count:,}" for count in bins], padding=2, size=8.5)
        first = max(0, high - FEWEST_BARS + 2) if high - low < FEWEST_BARS - 1 else low
        axes.set_xlim(first - 0.9, max(high, first + 3) + 0.7)
    axes.margins(y=0.15)
    axes.grid(axis="x", visible=False)
    whole_ticks(axes.xaxis)
    whole_ticks(axes.yaxis)


def side_by_side(summary: pd.DataFrame, mode: str, size: str, colours: dict[str, str]) -> Chart:
    """`summary` has a row for each carver, all of this mode and size."""
    places = np.arange(len(summary))
    shades = [colours[carver] for carver in summary["carver"]]
    if mode == Mode.PERFECT:
        value, low, high = summary["mean"], summary["min"], summary["max"]
        label, note = "real dead ends", "The mean, with a line from the fewest to the most."
    else:
        value = low = summary["flawed"] / summary["mazes"]
        high, label = summary["bound"], "boards with a real dead end"
        note = "The share seen, with a line to the 95% upper bound on the chance."
    chart = Chart(f"Carvers side by side: {mode}, {size}", note)
    with chart.drawing((HALF_WIDTH, 1.2 + 0.36 * len(summary))) as figure:
        axes = figure.add_subplot(xlabel=label)
        axes.barh(places, value, 0.6, color=shades)
        axes.errorbar(value, places, xerr=(value - low, high - value), fmt="none", c=INK, capsize=3)
        axes.set_yticks(places, [carver[:30] for carver in summary["carver"]])
        axes.set_xlim(left=0)
        axes.invert_yaxis()
        axes.grid(axis="y", visible=False)
        if mode == Mode.BRAIDED:
            percent_ticks(axes.xaxis)
    return chart


def against_size(summary: pd.DataFrame, mode: str, colours: dict[str, str]) -> Chart:
    """`summary` has the groups of one mode."""
    if mode == Mode.PERFECT:
        shares, label = summary["mean"] / summary["cells"], "real dead ends, share of cells"
        note = "A level line means that dead ends grow in step with the area."
    else:
        shares, label = summary["flawed"] / summary["mazes"], "boards with a real dead end"
        note = "How often braiding leaves a real dead end. Lines at zero lie on one another."
    drawn = {name: colour for name, colour in colours.items() if name in set(summary["carver"])}
    chart = Chart(f"Dead ends against size: {mode}", note, drawn)
    with chart.drawing((HALF_WIDTH, 3.1)) as figure:
        axes = figure.add_subplot(xscale="log", xlabel="cells", ylabel=label)
        for carver, colour in drawn.items():
            cells = summary.loc[summary["carver"] == carver, "cells"].sort_values()
            axes.plot(cells, shares[cells.index], "o-", c=colour, ms=5, clip_on=False, zorder=3)
        axes.set_ylim(0, 1.1 * shares.max() or 0.01)
        percent_ticks(axes.yaxis)
        log_ticks(axes.xaxis)
    return chart
