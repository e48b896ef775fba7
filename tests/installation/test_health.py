"""What cli.py says in a checkout that is stale, unbuilt or without its dependencies."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from batch.installation.cores import BINARY_SUFFIX, CORES, MAZE
from batch.installation.paths import ROOT
from batch.version import VERSION

needs_build = pytest.mark.skipif(
    not all(core.is_compiled() for core in CORES), reason="needs the compiled cores"
)


@pytest.fixture
def checkout(tmp_path):
    """A copy of this one, binaries included, that a test may spoil."""
    copy = tmp_path / "my checkout"
    for folder in "batch", "levels":
        shutil.copytree(ROOT / folder, copy / folder)
    (copy / "tests").mkdir()
    for name in "cli.py", "setup.py", "pyproject.toml", "tests/conftest.py":
        shutil.copy(ROOT / name, copy / name)
    return copy


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def remove_binaries(checkout):
    for core in CORES:
        for path in replace(core, root=checkout).built_files():
            path.unlink()


def edit(core):
    with core.sources()[0].open("a") as source:
        source.write("# edited\n")


DAMAGE = {
    "edited": edit,
    "module added": lambda core: (core.root / core.folder / "new.py").write_text("X = 1\n"),
    "module deleted": lambda core: core.sources()[0].unlink(),
    "loader deleted": lambda core: core.sources()[0].with_suffix(BINARY_SUFFIX).unlink(),
    "library deleted": lambda core: core.library.unlink(),
    "stamp deleted": lambda core: core.stamp.unlink(),
}


@needs_build
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_stale_build_exits_2_with_the_rebuild_command(checkout, damage):
    DAMAGE[damage](replace(MAZE, root=checkout))
    done = python(checkout, "cli.py", "maze-stats")
    assert done.returncode == 2
    assert "sources in batch/maze/core. Rebuild" in done.stderr
    assert done.stderr.endswith(" -e .\n")
    assert not (checkout / "results").exists()


@needs_build
def test_the_tests_and_the_api_refuse_a_stale_build(checkout):
    edit(replace(MAZE, root=checkout))
    for arguments in ["-m", "pytest"], ["-c", "import batch.api"]:
        done = python(checkout, *arguments)
        assert done.returncode != 0
        assert "Rebuild it with" in done.stdout + done.stderr


@needs_build
def test_new_dates_and_editors_files_are_not_changes(checkout):
    core = replace(MAZE, root=checkout)
    core.sources()[0].touch()
    (checkout / core.folder / ".#grid.py").touch()
    assert python(checkout, "cli.py", "--version").stdout == f"puzzle-batch {VERSION}\n"


def test_a_missing_dependency_exits_2_with_the_set_up_command(checkout):
    done = python(checkout.parent, "-S", "-E", checkout / "cli.py", "solve-all")
    assert done.returncode == 2
    assert "pandas" in done.stderr
    assert "-m venv .venv && " in done.stderr
    assert "Traceback" not in done.stderr


@needs_build
@pytest.mark.parametrize(
    "arguments",
    [
        "solve-all --levels 1-12 --solver auto --solver backtracking --max-states 300 --timeout 99",
        "maze-stats --seeds 5 --algorithm all",
    ],
    ids=lambda arguments: arguments.split()[0],
)
def test_interpreted_says_so_once_and_gives_the_same_rows(checkout, arguments):
    import pandas as pd

    def run():
        options = ["--quiet", "--workers", "1", "--output", "rows.csv"]
        done = python(checkout, "cli.py", *arguments.split(), *options)
        assert done.returncode == 0, done.stderr
        rows = pd.read_csv(checkout / "rows.csv").drop(columns="seconds", errors="ignore")
        return done.stderr.count("times slower"), rows

    notices_compiled, compiled = run()
    remove_binaries(checkout)
    notices_interpreted, interpreted = run()
    assert (notices_compiled, notices_interpreted) == (0, 1)
    pd.testing.assert_frame_equal(interpreted, compiled)
