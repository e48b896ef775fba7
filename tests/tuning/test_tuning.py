"""The tools that learn the solver's policies and tune its settings."""

import re

import numpy as np

from batch.installation.cores import SOKOBAN
from batch.sokoban.solver.settings import SETTINGS
from batch.sokoban.solving import solve
from tests.sokoban.generator.pulling import generate
from tests.tuning import train, tune
from tests.tuning.examples import examples_of


def test_a_solution_gives_an_example_for_each_macro_move_in_each_direction():
    rows = ["########", "#@$  . #", "# $ .  #", "########"]
    policies = [policy for policy, _, _ in examples_of(rows, "RRRllldRR")]
    assert policies == 2 * ["pushes"] + 2 * ["pulls"]


def test_what_is_learned_from_some_solutions_predicts_others():
    boards = [generate(seed, 11, 10, 5).rows for seed in range(60)]
    # The series "a" is in the tune part, and "e" is not.
    solved = [("aae"[number % 3], rows, solve(rows).solution) for number, rows in enumerate(boards)]
    dice = np.random.default_rng(0)
    examples = train.gather(solved, dice)
    for policy in "pushes", "pulls":
        weights, unseen = train.fit(examples[policy, "tune"], dice), examples[policy, "accept"]
        assert train.loss(weights, unseen) < 0.9 * train.loss(0 * weights, unseen)


def test_each_setting_is_within_its_range_and_survives_the_search_s_scale():
    settings = tune.tunable(tune.TABLE.read_text(), ["*"])
    rows = [line.split() for line in tune.TABLE.read_text().splitlines() if line[:1].isalpha()]
    assert [each.name for each in settings] == [row[0] for row in rows if len(row) == 4] != []
    for each in settings:
        assert each.value_at(each.as_real()) == each.value == SETTINGS[each.name]
        assert (each.value_at(-30), each.value_at(30)) == (each.low, each.high)


def test_rewriting_the_table_changes_only_the_values_given():
    text = "# Rounds\na.first    12   1  500\na.second    7\n"
    assert tune.rewritten(text, {"a.first": 345}) == text.replace("  12 ", " 345 ")


def test_no_setting_is_unused():
    sources = "".join(path.read_text(encoding="utf-8") for path in SOKOBAN.sources())
    words = set(re.findall(r'"([\w.]+)"', sources))
    assert [name for name in SETTINGS if not {name, name.split(".")[1]} & words] == []
