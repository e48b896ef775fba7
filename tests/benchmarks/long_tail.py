"""`auto` on one core, on the two sets by many authors. Each takes about 20 minutes."""

import sys

from tests.benchmarks.harness import figure, finish
from tests.benchmarks.solver_runs import solve_all, solved

TIMEOUT = 10
TARGETS = {"wide": {1: 1300, TIMEOUT: 1440}, "hard": {TIMEOUT: 140}}


def levels_solved(name):
    table, _ = solve_all(name, timeout=TIMEOUT)
    # A row whose shortening the deadline ended shows a few milliseconds more than the limit.
    seconds = solved(table).seconds.clip(upper=TIMEOUT)
    for limit, target in TARGETS[name].items():
        count = int((seconds <= limit).sum())
        yield figure(f"{name} in {limit} s", count, f"of {len(table)}", at_least=target)
    yield figure("  called unsolvable", int((table.status == "unsolvable").sum()), at_most=0)


if __name__ == "__main__":
    finish(*(met for name in sys.argv[1:] or TARGETS for met in levels_solved(name)))
