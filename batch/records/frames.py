"""A report that was just written, as a DataFrame whose types do not depend on its content."""

from pathlib import Path
from types import NoneType
from typing import Any, get_args, get_type_hints

import pandas as pd

from batch.records.escaping import unescape_cell

_DTYPES_WITH_GAPS: dict[type, Any] = {int: "Int64", float: "float64", bool: "boolean"}


def read_frame(path: Path, row_type: type) -> pd.DataFrame:
    """Text stays text, even a title such as `NA` or `007`, and whole numbers stay whole."""
    hints = get_type_hints(row_type)
    texts = [
        name for name, hint in hints.items() if isinstance(hint, type) and issubclass(hint, str)
    ]
    with_gaps = {
        name: _DTYPES_WITH_GAPS[get_args(hint)[0]]
        for name, hint in hints.items()
        if NoneType in get_args(hint)
    }
    frame = pd.read_csv(
        path,
        dtype=dict.fromkeys(texts, str) | with_gaps,
        keep_default_na=False,
        na_values={name: [""] for name in with_gaps},
    )
    for name in texts:
        frame[name] = frame[name].map(unescape_cell)
    return frame
