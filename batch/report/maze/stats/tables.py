"""The dead ends of maze-stats reports, tabulated and summed up.

carver    an algorithm, or one run of it when several runs have the same mode and size
group     the mazes of one carver, mode and size
"""

from collections.abc import Sequence

import pandas as pd

from batch.maze.spec import DEFAULT_HEIGHT, DEFAULT_WIDTH
from batch.maze.statistics import upper_bound
from batch.records.maze_rows import Mode
from batch.report.sources import Source

GROUP = ["carver", "mode", "width", "height"]
COUNTS = ["real_dead_ends", "enclosed_dead_ends"]


def concatenate(sources: Sequence[Source]) -> pd.DataFrame:
    """Every maze, with its `source` (an index) and its `carver`."""
    mazes = pd.concat(
        [source.rows.assign(source=index) for index, source in enumerate(sources)],
        ignore_index=True,
    )
    mazes["carver"] = mazes["algorithm"]
    runs = mazes[[*GROUP, "source"]].drop_duplicates()
    for algorithm in runs.loc[runs.duplicated(GROUP), "carver"].unique():
        is_repeated = mazes["algorithm"] == algorithm
        names = {index: f"{algorithm} ({source.label})" for index, source in enumerate(sources)}
        mazes.loc[is_repeated, "carver"] = mazes.loc[is_repeated, "source"].map(names)
    mazes["carver"] = pd.Categorical(mazes["carver"], mazes["carver"].unique())
    mazes["mode"] = pd.Categorical(mazes["mode"], [mode.value for mode in Mode])
    return mazes


def tabulate(mazes: pd.DataFrame) -> pd.DataFrame:
    """How many `mazes` of each group have each pair of counts, and their `share` of it."""
    table = mazes.groupby(GROUP + COUNTS, observed=True).size().reset_index(name="mazes")
    table["share"] = table["mazes"] / table.groupby(GROUP, observed=True)["mazes"].transform("sum")
    return table


def summarise(mazes: pd.DataFrame) -> pd.DataFrame:
    """A row for each group. `worst` is the place of its first maze with the most real dead ends."""
    groups = mazes.assign(flawed=mazes["real_dead_ends"] > 0).groupby(GROUP, observed=True)
    summary = groups.agg(
        mazes=("flawed", "size"),
        flawed=("flawed", "sum"),
        mean=("real_dead_ends", "mean"),
        std=("real_dead_ends", "std"),
        min=("real_dead_ends", "min"),
        max=("real_dead_ends", "max"),
        enclosed=("enclosed_dead_ends", "mean"),
        worst=("real_dead_ends", "idxmax"),
    ).reset_index()
    summary["worst_seed"] = mazes.loc[summary["worst"], "seed"].to_numpy()
    summary["cells"] = summary["width"] * summary["height"]
    summary["bound"] = [
        upper_bound(int(flawed), int(total)) if mode == Mode.BRAIDED else float("nan")
        for mode, flawed, total in summary[["mode", "flawed", "mazes"]].to_numpy()
    ]
    return summary


def commonest_size(summary: pd.DataFrame) -> tuple[int, int]:
    """The size with the most mazes; of several, the nearest to the assignment's."""
    sizes = summary.groupby(["width", "height", "cells"], as_index=False)[["mazes"]].sum()
    sizes["distance"] = (sizes["cells"] - DEFAULT_WIDTH * DEFAULT_HEIGHT).abs()
    chosen = sizes.sort_values(["mazes", "distance"], ascending=[False, True]).iloc[0]
    return int(chosen["width"]), int(chosen["height"])
