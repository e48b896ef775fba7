"""Gathers what the page says about solve-all reports."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from batch.report.charts import COLOURS, colours_of
from batch.report.sokoban import charts, comparison, scores
from batch.report.sokoban.attempts import best_attempts, concatenate, solver_runs_of
from batch.report.sokoban.listing import make_listing
from batch.report.sources import Source

MOST_COLLECTIONS = 40
MOST_SCATTERS = 4
LEVELS_IN_A_GALLERY = 6
LEVELS_IN_A_LIST = 8
MOST_DUPLICATES = 24


def sokoban_section(sources: Sequence[Source]) -> dict[str, Any]:
    attempts = concatenate(sources)
    solver_runs = solver_runs_of(attempts)
    ranking = scores.scores_by(attempts, ["solver_run"])
    ranking = ranking.sort_values(["solved", "par2"], ascending=[False, True], kind="stable")
    leaders = set(ranking.index[: len(COLOURS)])
    colours = colours_of([solver_run for solver_run in solver_runs if solver_run in leaders])

    slowest = scores.slowest_solved(attempts)
    unsolved = scores.never_solved(attempts)
    hardest = {
        "solved": list(slowest.index[:LEVELS_IN_A_GALLERY]),
        "unsolved": list(unsolved.index[:LEVELS_IN_A_GALLERY]),
    }
    duplicates = _duplicates(attempts)
    versus = _versus(attempts, solver_runs, colours) if len(solver_runs) > 1 else None

    featured = {*hardest["solved"], *hardest["unsolved"]}
    for group in duplicates["groups"] + (versus["lists"] if versus else []):
        featured.update(group["rows"])
    drawn = [charts.effort(attempts, colours)]
    if len(slowest):
        drawn.insert(0, charts.cactus(attempts, colours))
    return {
        "boards": attempts.loc[attempts["board"] >= 0, "board"].nunique(),
        "solved_boards": len(slowest),
        "unsolved_boards": len(unsolved),
        "seconds": attempts["seconds"].sum(),
        "attempts": len(attempts),
        "solver_runs": solver_runs,
        "colours": colours,
        "warnings": comparison.unfair_conditions(sources),
        "ranking": ranking.to_dict("index"),
        "statuses": scores.status_counts(attempts).to_dict("index"),
        "collections": _collections(attempts),
        "charts": [chart for chart in drawn if chart],
        "hardest": hardest,
        "duplicates": duplicates,
        "versus": versus,
        "listing": make_listing(attempts, sources, featured),
    }


def _collections(attempts: pd.DataFrame) -> dict[str, Any]:
    """Of very many, those with the most levels unsolved."""
    unsolved = (~attempts["solved"]).groupby(attempts["collection"], observed=True).sum()
    shown = unsolved.nlargest(MOST_COLLECTIONS).index
    own = attempts[attempts["collection"].isin(shown)]
    return {
        "count": len(unsolved),
        "names": [name for name in unsolved.index if name in shown],
        "scores": scores.scores_by(own, ["collection", "solver_run"]).to_dict("index"),
    }


def _duplicates(attempts: pd.DataFrame) -> dict[str, Any]:
    found = scores.duplicates(attempts)
    shown = found.places["board"].unique()[:MOST_DUPLICATES]
    groups = found.places[found.places["board"].isin(shown)].groupby("board")
    return {"count": found.boards, "groups": [_level_list(places.index) for _, places in groups]}


def _versus(
    attempts: pd.DataFrame, solver_runs: list[str], colours: dict[str, str]
) -> dict[str, Any]:
    """Every other solver run against the first."""
    best = best_attempts(attempts)
    first, *others = solver_runs
    matches = [comparison.match(best, first, other) for other in others]
    lists = [
        {"winner": winner, "loser": loser, **_level_list(rows)}
        for match in matches
        for winner, loser, rows in (
            (match.new, match.old, match.won["row_new"]),
            (match.old, match.new, match.lost["row_old"]),
        )
        if len(rows)
    ]
    charted = [match for match in matches if match.new in colours][:MOST_SCATTERS]
    drawn = [
        draw(match, colours[match.new])
        for match in charted
        for draw in (charts.times, charts.lengths)
    ]
    return {
        "first": first,
        "matches": matches,
        "lists": lists,
        "common": comparison.totals_on_common_boards(best).to_dict("index"),
        "charts": [chart for chart in drawn if chart],
        "uncharted": len(matches) - len(charted),
    }


def _level_list(rows: "pd.Index[int] | pd.Series[int]") -> dict[str, Any]:
    shown = rows.to_numpy()[:LEVELS_IN_A_LIST].tolist()
    return {"rows": shown, "more": len(rows) - len(shown)}
