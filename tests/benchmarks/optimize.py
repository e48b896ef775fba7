"""Festival's solutions to every third XSokoban level, shortened for 10 s each on one core."""

import sys

import pandas as pd

from batch.sokoban.formats.reading import read_levels
from tests.benchmarks.harness import ROOT, figure, finish, run_cli
from tests.benchmarks.solver_runs import levels_path, refereed, reference

COLUMNS = {"pushes": "pushes", "moves": "solution_length"}


def with_solutions():
    """A file of all the levels, so that they keep their numbers."""
    solutions = reference("festival-xsokoban").solution.fillna("")
    path = ROOT / "results" / "bench_festival.sok"
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        for level in read_levels([levels_path("xsokoban")]):
            print(*level.rows, "", "Solution", solutions[level.number], "", sep="\n", file=file)
    return path


def shortened(source, objective):
    peer = reference("yass-optimizer").query("objective == @objective")
    report = ROOT / "results" / f"bench_optimize_{objective}.csv"
    options = ["--for", objective, "--levels", ",".join(map(str, peer.index)), "--workers", 1]
    run_cli("optimize", source, *options, "--timeout", 10, "--output", report, "--quiet")
    table, column = refereed("xsokoban", report), COLUMNS[objective]
    assert table.original_length.equals(peer.original_length)
    total, to_beat = int(table[column].sum()), int(peer[column].sum())
    yield figure(f"--for {objective}, {len(table)} levels", total, objective, at_most=to_beat - 1)
    yield figure("  levels longer than YASS's", int((table[column] > peer[column]).sum()))
    yield figure("  levels proved optimal", int(pd.notna(table.optimal).sum()))
    if objective == "pushes":
        best_known = reference("xsokoban_pushes").best_known_pushes[peer.index].sum()
        yield figure("  over the best known", 100 * (total / best_known - 1), "%")


if __name__ == "__main__":
    source = with_solutions()
    finish(*(met for objective in sys.argv[1:] or COLUMNS for met in shortened(source, objective)))
