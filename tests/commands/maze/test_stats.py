import json
import shlex
from pathlib import Path

import pandas as pd
import pytest

from tests.commands.maze.cli import invoke, rows_in

REPORT = Path("results/maze_stats.csv")

pytestmark = pytest.mark.usefixtures("in_empty_folder")


def maze_stats(options):
    return invoke("maze-stats", *shlex.split(options))


def results():
    return {path.name: path.read_text() for path in Path("results").glob("*.csv")}


def test_seed_42():
    result = maze_stats("--seeds 1 --first-seed 42 --quiet")
    assert (result.exit_code, result.output) == (0, "")
    assert REPORT.read_text().splitlines() == [
        "seed,algorithm,mode,width,height,entry_x,entry_y,exit_x,exit_y,real_dead_ends,"
        "enclosed_dead_ends,loops,path_length,attempts,refused_walls",
        "42,backtracker,perfect,20,15,0,0,19,14,32,2,0,65,1,0",
        "42,backtracker,braided,20,15,0,0,19,14,0,2,32,43,1,0",
    ]


def test_the_default_run_and_its_tables_agree_with_pandas():
    result = maze_stats("")
    assert result.exit_code == 0
    for phrase in "puzzle-batch's own", "30.67", "0.299%", "PERFECT=False", 'inside the "2"':
        assert phrase in " ".join(result.stdout.split())

    mazes = pd.read_csv(REPORT)
    perfect = mazes[mazes["mode"] == "perfect"].set_index("seed").real_dead_ends
    assert perfect.sum() == 30_671
    counts = pd.read_csv("results/maze_stats_counts.csv")
    keys = ["mode", "real_dead_ends", "enclosed_dead_ends"]
    assert counts.set_index(keys).mazes.to_dict() == mazes.groupby(keys).size().to_dict()
    assert list(counts.share) == pytest.approx(list(counts.mazes / 1000))

    first, second = pd.read_csv("results/maze_stats_summary.csv").itertuples()
    assert (first.real_mean, first.real_std) == pytest.approx((perfect.mean(), perfect.std()))
    assert (first.real_min, first.real_max, first.worst_seed) == (21, 40, perfect.idxmax())
    assert pd.isna(first.upper_bound_95)
    assert (second.no_real_dead_end, second.generator) == (1000, "puzzle-batch")
    assert second.upper_bound_95 == pytest.approx(1 - 0.05**0.001)
    record = json.loads(Path("results/maze_stats.run.json").read_text())
    assert (record["format_version"], record["options"]["seeds"]) == (1, 1000)


def test_a_sweep_is_the_same_for_any_workers_and_when_resumed():
    sweep = "--algorithm all --size 20x15 --size 4x4 --size 5x5 --first-seed -3"
    result = maze_stats(f"{sweep} --seeds 300 --workers 1")
    assert result.stderr.count("Too small for the 42") == 1
    expected = results()
    assert len(rows_in("results/maze_stats_summary.csv")) == 4 * 3 * 2
    maze_stats(f"{sweep} --seeds 260 --workers 2")
    assert maze_stats(f"{sweep} --seeds 300 --workers 2 --resume").exit_code == 0
    assert results() == expected
    refused = maze_stats(f"{sweep} --seeds 300 --mode perfect --resume")
    assert refused.exit_code == 2
    assert "--mode was" in refused.stderr


def test_the_printed_command_draws_a_board_that_kept_a_dead_end():
    result = maze_stats("--algorithm prim --mode braided --first-seed 1000 --seeds 10 --exit 3,3")
    assert "prim 20x15: 1 of 10" in result.stdout
    command = next(line for line in result.stdout.splitlines() if "--seed 1004" in line)
    drawing = invoke(*shlex.split(command[command.index(" maze --") :])).stdout
    assert "dead ends: 1 real (at 19,14)" in drawing
    assert drawing.count("!!") == 2  # the cell and the legend


def test_flags_override_the_config():
    Path("c.txt").write_text(
        "width=10\nHEIGHT=oops\nENTRY=0, 1\nEXIT=9,0\nPERFECT=true\nSEED=7\nALGO=Prim\nGLOW=1\n"
    )
    result = maze_stats("--config c.txt --height 12 --seeds 1")
    assert "ignored unknown keys: GLOW" in result.stderr
    assert REPORT.read_text().splitlines()[1].startswith("7,prim,perfect,10,12,0,1,9,0,")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seeds 0", "--seeds must be from 1"),
        ("--entry 6,5", "on the 42"),
        ("--exit 20,0", "outside the 20x15 grid"),
        ("--entry 1", "--entry takes a column and a row"),
        ("--size 20x15 --size 2x2", "too thin to braid"),
        ("--size 2001x5", "from 1 to 2000"),
        ("--size big", "such as 20x15"),
        ("--size 9x9 --width 9", "not both"),
        ("--algorithm eller", "choose from backtracker, kruskal, prim, wilson"),
        ("--config none.txt", "none.txt"),
        ("--timeout 1", "only to --command"),
        ("--command 'x {config}' --algorithm prim", "drop --algorithm"),
        ("--command 'python3 a_maze_ing.py'", "needs {config}"),
        ("--command 'no-such-program {config}'", "cannot find the program"),
    ],
)
def test_an_impossible_request_gets_one_message_before_any_work(options, cause):
    result = maze_stats(options)
    assert result.exit_code == 2
    (message,) = result.stderr.splitlines()
    assert cause in message
    assert not Path("results").exists()


def test_the_summary_fits_80_columns():
    result = maze_stats("--size 1000x1000 --size 9x7 --seeds 2 --first-seed 1000000000")
    assert max(map(len, result.stdout.splitlines())) <= 80
