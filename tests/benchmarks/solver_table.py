"""The levels of a file that `auto` solves on one core, and their lengths, beside other solvers."""

import tempfile
from pathlib import Path

from tests.benchmarks.harness import best_seconds, figure, finish, run_cli
from tests.benchmarks.solver_runs import parser_for, read_table, solve_all, solved

LIMITS = (1, 10, 30)
# By the file's name: the fewest levels to solve within each limit, and the most seconds for all.
FEWEST_SOLVED = {"wide": {1: 1325, 10: 1443}, "hard": {10: 165}}
MOST_SECONDS = {"microban": 2.3, "niveles": 2.3, "boxoban-hard": 3.1, "hard_000": 3.1}


def start_up_seconds():
    """A whole command on a level of one push. The peers' times include their start-up."""
    with tempfile.TemporaryDirectory() as folder:
        level = Path(folder, "level.xsb")
        level.write_text("#####\n#@$.#\n#####\n")
        options = ["--workers", 1, "--quiet", "--output", Path(folder, "rows.csv")]
        return best_seconds(lambda: run_cli("solve-all", level, *options))


def levels_solved(table, peers, timeout, fewest):
    start_up = start_up_seconds() if peers else 0
    figure("start-up, added to each level's time", start_up, "s")
    # A row whose shortening the deadline ended shows a few milliseconds more than the limit.
    seconds = solved(table).seconds.clip(upper=timeout) + start_up
    for limit in (limit for limit in LIMITS if limit <= timeout):
        others = {name: int((solved(peer).seconds <= limit).sum()) for name, peer in peers.items()}
        target = max([fewest.get(limit, 0), *others.values()]) or None
        label = f"solved in {limit} s {others or ''}"
        yield figure(label, int((seconds <= limit).sum()), f"of {len(table)}", at_least=target)
    figure("called unsolvable", int((table.status == "unsolvable").sum()))
    print(f"  unsolved: {' '.join(map(str, table.index.difference(solved(table).index)))}")


def lengths(table, peers):
    common = solved(table).index
    for peer in peers.values():
        common = common.intersection(solved(peer).index)
    figure("levels that all solve", len(common))
    for label, column in ("pushes", "pushes"), ("moves", "solution_length"):
        others = {name: int(peer[column][common].sum()) for name, peer in peers.items()}
        most = min(others.values()) - 1 if others else None
        yield figure(
            f"their {label} {others or ''}", int(table[column][common].sum()), at_most=most
        )


if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--timeout", type=float, default=30)
    parser.add_argument("--beside", type=Path, nargs="*", default=[], help="other solvers' CSVs")
    given = parser.parse_args()
    name, peers = given.levels.stem.lower(), {path.stem: read_table(path) for path in given.beside}
    table, seconds = solve_all(given.levels, timeout=given.timeout)
    finish(
        figure("the whole command", seconds, "s", at_most=MOST_SECONDS.get(name)),
        *levels_solved(table, peers, given.timeout, FEWEST_SOLVED.get(name, {})),
        *lengths(table, peers),
    )
