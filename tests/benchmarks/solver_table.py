"""`auto` on one core beside the recorded runs of Festival and YASS. Takes about 15 minutes."""

import tempfile
from pathlib import Path

from tests.benchmarks.harness import best_seconds, figure, finish, run_cli
from tests.benchmarks.solver_runs import reference, solve_all, solved

PEERS = ("festival", "yass")
LIMITS = (1, 10, 30)
FEWEST_MICROBAN_PUSHES = 5228


def start_up_seconds():
    """A whole command on a level of one push. The peers' times include their start-up."""
    with tempfile.TemporaryDirectory() as folder:
        level = Path(folder, "level.xsb")
        level.write_text("#####\n#@$.#\n#####\n")
        options = ["--workers", 1, "--quiet", "--output", Path(folder, "rows.csv")]
        return best_seconds(lambda: run_cli("solve-all", level, *options))


def count(table, limit, start_up=0.0):
    return int((solved(table).seconds + start_up <= limit).sum())


def levels_solved(name, table, start_up):
    for limit in LIMITS:
        peers = {peer: count(reference(f"{peer}-{name}"), limit) for peer in PEERS}
        needed = max(peers.values()) + (name == "sample")
        label = f"{name} in {limit} s (Festival {peers['festival']}, YASS {peers['yass']})"
        yield figure(label, count(table, limit, start_up), f"of {len(table)}", at_least=needed)
    print(f"  unsolved: {' '.join(map(str, table.index.difference(solved(table).index)))}")


def lengths(table):
    peers = [solved(reference(f"{peer}-sample")) for peer in PEERS]
    common = solved(table).index.intersection(peers[0].index).intersection(peers[1].index)
    figure("levels of sample that all three solve", len(common))
    for label, column in ("pushes", "pushes"), ("moves", "solution_length"):
        ours, festival, yass = (int(run[column][common].sum()) for run in (table, *peers))
        label = f"their {label} (Festival {festival:,}, YASS {yass:,})"
        yield figure(label, ours, at_most=min(festival, yass) - 1)


def small_levels(name, most_seconds):
    table, seconds = min((solve_all(name) for _ in range(3)), key=lambda run: run[1])
    yield figure(f"{name}, solved", len(solved(table)), at_least=len(table))
    yield figure(f"{name}, the whole command", seconds, "s", at_most=most_seconds)
    if name == "microban":
        most = int(1.04 * FEWEST_MICROBAN_PUSHES)
        yield figure("microban, pushes", int(table.pushes.sum()), at_most=most)


if __name__ == "__main__":
    met = [*small_levels("microban", 2.3), *small_levels("boxoban", 3.1)]
    start_up = start_up_seconds()
    figure("start-up, added to each level's time", start_up, "s")
    tables = {name: solve_all(name, timeout=30)[0] for name in ("xsokoban", "sample")}
    for name, table in tables.items():
        met += levels_solved(name, table, start_up)
    finish(*met, *lengths(tables["sample"]))
