"""The `compare` command."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from batch.commands.console import notice, print_table, say
from batch.commands.exits import ExitCode

if TYPE_CHECKING:
    import pandas as pd

    from batch.report.sokoban.solve.comparison import Match

LEVELS_LISTED = 50


def compare(
    old: Annotated[Path, typer.Argument(metavar="OLD.csv", help="The earlier solve-all report.")],
    new: Annotated[Path, typer.Argument(metavar="NEW.csv", help="The later one.")],
    every: Annotated[
        bool, typer.Option("--all", help=f"List every level, not {LEVELS_LISTED} of each kind.")
    ] = False,
) -> None:
    """Print the levels won, lost, longer and shorter; exit 1 if one was lost.

    Levels are matched by level_id, and each solver is compared with itself. When each file has
    only one solver, those two are compared whatever their names.
    """
    from batch.report.sokoban.solve.comparison import (  # pandas is slow to import
        match_runs,
        unfair_conditions,
    )
    from batch.report.sokoban.solve.section import SOLVE_ALL
    from batch.report.sources import load_runs

    runs = load_runs([old, new], SOLVE_ALL, notice)
    matches = match_runs(*runs)
    for warning in unfair_conditions(runs):
        notice(f"warning: {warning}")
    for run, compared in zip(
        runs, ({m.old for m in matches}, {m.new for m in matches}), strict=True
    ):
        for solver in sorted(set(run.rows["solver"]) - compared):
            notice(f"warning: {solver} is only in {run.path}, so it is not compared.")

    for match in matches:
        for word, levels in match.changes.items():
            if len(levels):
                heading = f"{word.capitalize()} ({match.new})"
                _list_levels(heading, levels, None if every else LEVELS_LISTED)
    for match in matches:
        say(_summary(match))
    if any(len(match.lost) for match in matches):
        raise typer.Exit(ExitCode.FAULTS)


def _list_levels(heading: str, levels: "pd.DataFrame", most: int | None) -> None:
    shown = levels.iloc[:most].to_dict("records")
    say(f"{heading}: {len(levels):,}")
    print_table(
        ["collection", "level", "old", "new"],
        [
            [row["collection_new"], row["level_new"], _result(row, "old"), _result(row, "new")]
            for row in shown
        ],
    )
    if len(shown) < len(levels):
        say(f"and {len(levels) - len(shown):,} more (--all lists them)")
    say()


def _result(row: dict[Any, Any], side: str) -> str:
    moves, pushes = row[f"solution_length_{side}"], row[f"pushes_{side}"]
    if not row[f"solved_{side}"] or math.isnan(moves + pushes):
        return str(row[f"status_{side}"])
    move_word, push_word = "move" if moves == 1 else "moves", "push" if pushes == 1 else "pushes"
    return f"{moves:,.0f} {move_word}, {pushes:,.0f} {push_word}"


def _summary(match: "Match") -> str:
    summary = f"{match.summary} in both files"
    if match.only_old or match.only_new:
        summary += f" ({match.only_old:,} only in the old, {match.only_new:,} only in the new)"
    return summary
