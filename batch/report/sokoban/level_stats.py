"""What the page says about a set of levels, from level-stats or make-levels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from batch.records.level_row import LevelRow
from batch.records.status import Status
from batch.report.charts import histogram
from batch.report.listing import Column, Layout, Track, make_listing
from batch.report.sokoban.columns import DETAIL, LEVEL, STATUS
from batch.report.sources import Kind, Source

BOARDS_DRAWN = 12
DISTRIBUTIONS = {
    "pushes": "Fewest pushes",
    "moves": "Fewest moves",
    "boxes": "Boxes",
    "floor_squares": "Floor squares",
    "box_changes": "Box changes",
    "box_lines": "Box lines",
}
LAYOUT = Layout(
    columns=(
        *LEVEL,
        STATUS,
        Column("boxes", "Boxes"),
        Column("pushes", "Fewest pushes", shown="always"),
        Column("moves", "Fewest moves", shown="always"),
        Column("box_changes", "Box changes"),
        Column("box_lines", "Box lines"),
        Column("repeats", "Repeats", "text"),
        Column("floor_squares", "Floor squares", shown="player"),
        Column("dead_squares", "Dead squares", shown="player"),
        Column("auto_states", "States of auto", shown="player"),
        Column("backtracking_states", "States of backtracking", shown="player"),
        Column("optimal", "The solution has the fewest", "text", "player"),
        DETAIL,
    ),
    tracks=[Track("solution")],
)


def section(sources: Sequence[Source], most_bytes: int) -> dict[str, Any]:
    rows = sources[0].rows
    repeated = rows.dropna(subset="repeats_level")
    earlier = repeated["repeats_level"].map(" #{:.0f}".format).astype(object)
    rows = rows.assign(repeats=repeated["repeats_collection"] + earlier)
    valid = rows[rows["status"] != Status.INVALID]
    easy_to_hard = valid.sort_values(["pushes", "moves"], kind="stable").index
    drawn = _evenly(easy_to_hard, BOARDS_DRAWN)
    notable = [easy_to_hard[::-1], repeated.index, rows.index[rows["status"] != Status.SOLVED]]
    return {
        "levels": len(rows),
        "invalid": len(rows) - len(valid),
        "repeats": len(repeated),
        "between": (repeated["repeats_collection"] != repeated["collection"]).sum(),
        "proved": {unit: valid[unit].describe().to_dict() for unit in ("pushes", "moves")},
        "charts": [
            histogram(valid[name], title, title.lower(), "levels")
            for name, title in DISTRIBUTIONS.items()
            if valid[name].nunique() > 1
        ],
        "gallery": drawn,
        "listing": make_listing(rows, sources, LAYOUT, most_bytes, drawn, notable),
    }


def _evenly(places: "pd.Index[int]", most: int) -> list[int]:
    return list(places[np.linspace(0, len(places) - 1, min(most, len(places)), dtype=int)])


LEVEL_STATS = Kind(
    "level-stats",
    LevelRow,
    section,
    loaded=("collection", "level", "status", "repeats_collection", "repeats_level", *DISTRIBUTIONS),
    looked_up=("board", "solution"),
    if_present=("dead_squares", "auto_states", "backtracking_states"),
)
