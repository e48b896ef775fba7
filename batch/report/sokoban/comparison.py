"""Compares solver runs, board by board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from batch.files.errors import UserError
from batch.report.sokoban.attempts import best_attempts, concatenate, solver_runs_of
from batch.report.sources import Source


@dataclass(frozen=True)
class Match:
    """Two solver runs on the boards that both tried; `won` and the like are said of `new`.

    `both` has the columns of an attempt twice, ending in `_old` and `_new`; `row_old` and
    `row_new` are their places in the table of attempts.
    """

    old: str
    new: str
    both: pd.DataFrame
    only_old: int
    only_new: int

    @property
    def won(self) -> pd.DataFrame:
        return self.both[self.both["solved_new"] & ~self.both["solved_old"]]

    @property
    def lost(self) -> pd.DataFrame:
        return self.both[self.both["solved_old"] & ~self.both["solved_new"]]

    @property
    def shared(self) -> pd.DataFrame:
        return self.both[self.both["solved_old"] & self.both["solved_new"]]

    @property
    def longer(self) -> pd.DataFrame:
        return self.shared[self._growth() > 0]

    @property
    def shorter(self) -> pd.DataFrame:
        return self.shared[self._growth() < 0]

    def _growth(self) -> "pd.Series[float]":
        """In moves, or in pushes where the moves are equal."""
        shared = self.shared
        moves = shared["solution_length_new"] - shared["solution_length_old"]
        return moves.where(moves != 0, shared["pushes_new"] - shared["pushes_old"])


def match(best: pd.DataFrame, old: str, new: str) -> Match:
    """`best` comes from `best_attempts`."""
    columns = ["board", "collection", "level", "status", "solved", "seconds"]
    columns += ["solution_length", "pushes"]
    olds, news = (
        best.loc[best["solver_run"] == solver_run, columns].reset_index(names="row")
        for solver_run in (old, new)
    )
    both = olds.merge(news, on="board", suffixes=("_old", "_new"))
    return Match(old, new, both, len(olds) - len(both), len(news) - len(both))


def match_runs(old: Source, new: Source) -> list[Match]:
    """Each solver against itself; or, when each file has just one, the one against the other."""
    attempts = concatenate([old, new])
    solvers = [list(source.rows["solver"].unique()) for source in (old, new)]
    if len(solvers[0]) == len(solvers[1]) == 1:
        pairs = [(solvers[0][0], solvers[1][0])]
    else:
        pairs = [(solver, solver) for solver in solvers[0] if solver in solvers[1]]
    if not pairs:
        raise UserError(
            f"no solver is in both files: {old.path} has {', '.join(solvers[0])}, "
            f"and {new.path} has {', '.join(solvers[1])}"
        )

    matches = []
    for old_solver, new_solver in pairs:
        is_new = attempts["source"] == 1
        chosen = attempts["solver"].eq(new_solver).where(is_new, attempts["solver"] == old_solver)
        sides = attempts.assign(solver_run=is_new.map({False: "old", True: "new"}))[chosen]
        found = match(best_attempts(sides), "old", "new")
        matches.append(replace(found, old=old_solver, new=new_solver))
    if all(found.both.empty for found in matches):
        raise UserError(f"{old.path} and {new.path} have no level in common")
    return matches


def totals_on_common_boards(best: pd.DataFrame) -> pd.DataFrame:
    """Each solver run's totals over the boards that all of them solved; empty if there are none."""
    solved = best[best["solved"]]
    by_all = solved.groupby("board")["solver_run"].transform("size") == len(solver_runs_of(best))
    groups = solved[by_all].groupby("solver_run", observed=True)
    totals = groups[["solution_length", "pushes", "visited_states", "seconds"]].sum()
    # A total over fewer boards than the others' would flatter it.
    is_whole = groups[list(totals)].count().eq(groups.size(), axis="index")
    return totals.where(is_whole).assign(
        levels=groups.size(),
        median_states=groups["visited_states"].median().where(is_whole["visited_states"]),
    )


def unfair_conditions(sources: Sequence[Source]) -> list[str]:
    """A sentence for each way in which the runs did not have the same chances."""
    if len(sources) < 2:
        return []
    warnings = [
        f"{source.label} has no readable run record, so its limits and machine are unknown."
        for source in sources
        if source.record is None
    ]
    conditions = {source.label: _conditions(source) for source in sources if source.record}
    for subject, values in pd.DataFrame(conditions).iterrows():
        if values.nunique() > 1:
            each = "; ".join(f"{label}: {value}" for label, value in values.items())
            warnings.append(f"The {subject} differ ({each}).")
    return warnings


def _conditions(source: Source) -> dict[str, str]:
    build = "compiled" if source.compiled else "interpreted"
    return source.limits | {"machines": source.machine, "builds": build}
