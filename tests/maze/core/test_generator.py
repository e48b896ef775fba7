import csv
import subprocess
import sys
from collections import Counter
from hashlib import sha256
from itertools import product
from pathlib import Path
from shutil import copytree, ignore_patterns

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from batch.installation.paths import ROOT
from batch.jobs.maze.stats.task import Chunk, measure_chunk
from batch.maze.check import check_maze
from batch.maze.core.generator import CARVERS, Generator
from batch.maze.hex_file import format_maze, parse_maze
from batch.maze.maze import ALGORITHMS, generate
from batch.maze.spec import MazeSpec, SpecError
from batch.records.maze_rows import Mode, Verdict
from tests.maze.model import STEPS, Model, around, inner_walls

PERFECT, BRAIDED = Mode


def rows_of(spec, algorithm, mode, seeds):
    return measure_chunk(Chunk(spec, algorithm, (mode,), seeds))


@st.composite
def requests(draw):
    width, height = draw(st.integers(1, 18)), draw(st.integers(1, 14))
    points = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    spec, mode = MazeSpec(width, height, draw(points), draw(points)), draw(st.sampled_from(Mode))
    try:
        spec.check([mode])
    except SpecError:
        assume(False)
    return spec, mode, draw(st.integers())


def test_reproduces_every_reference_vector(shared):
    with (shared / "mazes" / "vectors.csv").open() as file:
        vectors = list(csv.DictReader(file))
    assert len(vectors) == 280
    for vector in vectors:
        width, height, *ends = map(int, list(vector.values())[:6])
        spec = MazeSpec(width, height, tuple(ends[:2]), tuple(ends[2:]))
        mode, seed = PERFECT if vector["perfect"] == "True" else BRAIDED, int(vector["seed"])
        grid = format_maze(generate(spec, "backtracker", mode, seed)).partition("\n\n")[0] + "\n"
        assert sha256(grid.encode()).hexdigest() == vector["sha256"], vector
        (row,) = rows_of(spec, "backtracker", mode, range(seed, seed + 1))
        for column in "real_dead_ends", "enclosed_dead_ends", "loops", "path_length", "attempts":
            assert getattr(row, column) == int(vector[column]), vector


@pytest.mark.parametrize(
    ("mode", "totals"),
    [(PERFECT, [30_671, 2000, 0, 109_204]), (BRAIDED, [0, 2000, 30_300, 43_212])],
)
def test_totals_of_the_first_thousand_seeds(mode, totals):
    rows = rows_of(MazeSpec.of(), "backtracker", mode, range(1, 1001))
    columns = "real_dead_ends", "enclosed_dead_ends", "loops", "path_length"
    assert [sum(getattr(row, column) for row in rows) for column in columns] == totals


@settings(deadline=None, max_examples=60)
@given(requests())
def test_backtracker_matches_the_plain_model(request):
    spec, mode, seed = request
    model = Model(spec.width, spec.height, spec.entry, seed)
    model.carve()
    assert mode is PERFECT or model.braid()
    assert generate(spec, "backtracker", mode, seed).walls == model.walls()


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@settings(deadline=None, max_examples=60)
@given(requests())
def test_every_maze_is_sound(algorithm, request):
    spec, mode, seed = request
    maze = generate(spec, algorithm, mode, seed)
    model = Model(spec.width, spec.height, spec.entry, seed)
    for cell in model.cells:
        for side, other in enumerate(around(cell)):
            if not maze.walls_at(cell) >> side & 1:
                assert {cell, other} <= model.free, "the border and the 42 are closed"
                model.passages.add(frozenset((cell, other)))
    assert model.walls() == maze.walls, "neighbours agree"
    assert not any(inner_walls(*cell, 3, 3) <= model.passages for cell in model.cells)

    distances = {spec.entry: 0}
    for cell in (queue := [spec.entry]):
        for other in around(cell):
            if model.joins(cell, other) and other not in distances:
                distances[other] = distances[cell] + 1
                queue.append(other)
    assert distances.keys() == model.free
    assert model.loops() == 0 if mode is PERFECT else model.loops() >= 2

    (row,) = rows_of(spec, algorithm, mode, range(seed, seed + 1))
    assert row.real_dead_ends == len(model.real_dead_ends())
    assert row.real_dead_ends + row.enclosed_dead_ends == sum(map(model.is_dead_end, model.cells))
    assert (row.loops, row.path_length) == (model.loops(), distances[spec.exit])

    findings = check_maze(parse_maze(format_maze(maze)))
    assert findings.problems == []
    assert findings.verdict is (Verdict.PERFECT if mode is PERFECT else Verdict.PAC_MAN)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_maze_does_not_depend_on_those_made_before_it(algorithm):
    both = measure_chunk(Chunk(MazeSpec.of(), algorithm, (PERFECT, BRAIDED), range(20)))
    for row in both:
        findings = check_maze(generate(MazeSpec.of(), algorithm, row.mode, row.seed))
        assert (row.loops, row.path_length) == (findings.loops, findings.path_length)
        assert row.real_dead_ends == len(findings.real_dead_ends)


def test_the_3x3_rule_refuses_a_wall_and_another_side_opens():
    (row,) = rows_of(MazeSpec.of(4, 7, (1, 2)), "backtracker", BRAIDED, range(1_784_154, 1_784_155))
    assert (row.refused_walls, row.real_dead_ends, row.loops) == (1, 0, 7)


@pytest.mark.parametrize(
    ("algorithm", "seed"), [("kruskal", 3299), ("prim", 1004), ("wilson", 1235)]
)
def test_the_3x3_rule_can_leave_a_real_dead_end(algorithm, seed):
    maze = generate(MazeSpec.of(), algorithm, BRAIDED, seed)
    findings = check_maze(maze)
    assert (findings.verdict, findings.bonus) == (Verdict.PAC_MAN, False)
    model = Model(20, 15, (0, 0), seed)
    model.passages = {
        frozenset((cell, other))
        for cell in model.cells
        for side, other in enumerate(around(cell))
        if not maze.walls_at(cell) >> side & 1
    }
    (dead_end,) = findings.real_dead_ends
    assert model.real_dead_ends() == [dead_end]
    assert not any(model.try_opening(dead_end, other) for other in model.openable(dead_end))


def three_traps():
    """Three joined 5x3 rooms, each with a dead end whose two walls the 3x3 rule refuses."""
    passages = inner_walls(4, 0, 2, 1) | inner_walls(9, 0, 2, 1)
    for left in 0, 5, 10:
        passages |= inner_walls(left, 0, 5, 3) - inner_walls(left + 1, 2, 3, 1)
    return passages


def trapping_carver(traps):
    """A carver whose first mazes cannot be braided. No real one has been seen to need a retry."""
    left = iter(range(traps))

    def carve(builder, entry, random):
        if next(left, None) is None:
            return CARVERS["backtracker"](builder, entry, random)
        for first, second in map(sorted, three_traps()):
            side = STEPS.index((second[0] - first[0], second[1] - first[1]))
            builder.open(builder.grid.cell_at(*first), side)
        return None

    return carve


def test_a_board_with_three_dead_ends_left_is_made_again_from_the_same_stream(monkeypatch):
    monkeypatch.setitem(CARVERS, "traps", trapping_carver(2))
    generator = Generator("traps", 15, 3, (0, 0))
    generator.carve(11)
    generator.braid()

    model = Model(15, 3, (0, 0), 11)
    for _ in range(2):
        model.passages = three_traps()
        assert not model.braid()
    model.carve()
    assert model.braid()
    assert generator.grid.unframed(generator.grid.walls) == model.walls()
    assert (generator.attempts, generator.refused_walls) == (3, 12)


def test_twenty_failed_attempts_are_an_error(monkeypatch):
    monkeypatch.setitem(CARVERS, "traps", trapping_carver(20))
    generator = Generator("traps", 15, 3, (0, 0))
    generator.carve(1)
    with pytest.raises(RuntimeError, match="20 attempts"):
        generator.braid()


def mean_dead_ends(spec, algorithm, seeds):
    rows = rows_of(spec, algorithm, PERFECT, range(1, seeds + 1))
    return sum(row.real_dead_ends + row.enclosed_dead_ends for row in rows) / seeds


def test_wilsons_mean_is_that_of_a_uniform_spanning_tree():
    # The exact mean comes from the grid's Laplacian. One standard error is 0.032.
    assert mean_dead_ends(MazeSpec.of(), "wilson", 20_000) == pytest.approx(81.0488, abs=0.1)


def test_wilson_makes_each_of_the_15_mazes_of_3x2_equally_often():
    counts = Counter(
        generate(MazeSpec.of(3, 2), "wilson", PERFECT, seed).walls for seed in range(6000)
    )
    assert len(counts) == 15
    chi_squared = sum((count - 400) ** 2 / 400 for count in counts.values())
    assert chi_squared < 36.1  # exceeded once in a thousand by a fair carver


@pytest.mark.parametrize(
    ("algorithm", "share"),
    [("backtracker", 0.10), ("kruskal", 0.30), ("prim", 0.36), ("wilson", 0.29)],
)
def test_share_of_dead_ends_is_the_published_one(algorithm, share):
    assert mean_dead_ends(MazeSpec.of(200, 200), algorithm, 5) / 200**2 == pytest.approx(
        share, abs=0.01
    )


def test_the_interpreted_core_gives_the_same_rows(tmp_path):
    copytree(ROOT / "batch", tmp_path / "batch", ignore=ignore_patterns("*.so", "*.pyd"))
    script = (
        "from batch.jobs.maze.stats.task import *; from batch.maze.core import generator as core\n"
        "print(core.__file__)\n"
        "for name in core.CARVERS:\n"
        "    print(measure_chunk(Chunk(MazeSpec.of(), name, tuple(Mode), range(2**64, 2**64 + 3))))"
    )
    source, *lines = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, text=True
    ).splitlines()
    assert Path(source).suffix == ".py"
    chunks = product([MazeSpec.of()], ALGORITHMS, [tuple(Mode)], [range(2**64, 2**64 + 3)])
    assert lines == [str(measure_chunk(Chunk(*chunk))) for chunk in chunks]
