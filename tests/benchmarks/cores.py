"""The hard levels that `auto` solves with one core a level and with two. Takes half an hour."""

import argparse

from tests.benchmarks.harness import figure, finish
from tests.benchmarks.solver_runs import solve_all, solved

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timeout", type=float, default=10)
    parser.add_argument("--levels", default="1-")
    given = parser.parse_args()
    one, two = (
        solve_all("hard", "auto", given.timeout, 2, ["--cores", cores, "--levels", given.levels])[0]
        for cores in (1, 2)
    )
    by_one, by_two = solved(one).index, solved(two).index
    figure("solved with one core", len(by_one), f"of {len(one)}")
    met = figure("solved with two", len(by_two), f"of {len(two)}", at_least=len(by_one) + 1)
    figure("  won", len(by_two.difference(by_one)))
    figure("  lost", len(by_one.difference(by_two)))
    finish(met)
