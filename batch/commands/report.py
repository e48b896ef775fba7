"""The `report` command."""

from pathlib import Path
from typing import Annotated

import typer

from batch.commands.console import notice, say
from batch.commands.outputs import file_to_write
from batch.files.errors import UserError

RESULTS = Path("results")
PAGE = RESULTS / "report.html"


def report(
    reports: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="CSV",
            help="Reports of any batch command, or folders of them. "
            "Of two runs, name the earlier first.  [default: results]",
            show_default=False,
        ),
    ] = None,
    output: Annotated[Path, file_to_write("Where to write the page.")] = PAGE,
) -> None:
    """Turn CSV reports into one HTML page that works offline.

    It shows what changed and what is wrong, plays solutions and attempts, and draws mazes.
    """
    if not reports and not RESULTS.is_dir():
        raise UserError(f"there is no {RESULTS} folder here: run solve-all first, or name a CSV")
    from batch.report.page import write_report  # pandas and matplotlib are slow to import

    for source in write_report(reports or [RESULTS], output, notice):
        say(f"{source.path}: {len(source.rows):,} rows of {source.command}")
    say(f"Report: {output}")
