"""How many levels the optimal solvers prove, and that none is above the best known."""

from tests.benchmarks.harness import figure, finish
from tests.benchmarks.solver_runs import reference, solve_all, solved


def proofs(name, solver, timeout, best_known, at_least):
    table, _ = solve_all(name, solver, timeout)
    proved = len(solved(table))
    yield figure(f"{name}, {solver} in {timeout} s", proved, f"of {len(table)}", at_least=at_least)
    too_high = int((table.lower_bound > best_known).sum())
    yield figure("  lengths or bounds above the best known", too_high, at_most=0)


def labelling(solver):
    table, seconds = solve_all("boxoban", solver, workers=2)
    yield figure(f"boxoban, {solver}", len(solved(table)), "proved", at_least=len(table))
    yield figure("  the whole command, with two workers", seconds, "s", at_most=15)


if __name__ == "__main__":
    met = [*labelling("optimal-pushes"), *labelling("optimal-moves")]
    microban, xsokoban = reference("microban_best"), reference("xsokoban_pushes")
    met += proofs("microban", "optimal-pushes", 60, microban.min_pushes, 152)
    met += proofs("microban", "optimal-moves", 60, microban.min_moves, 150)
    met += proofs("xsokoban", "optimal-pushes", 10, xsokoban.best_known_pushes, 45)
    finish(*met)
