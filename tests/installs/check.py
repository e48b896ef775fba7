"""Check the copy installed in this Python, in an empty folder: check.py compiled|interpreted."""

import csv
import json
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

SCRIPT = shutil.which("puzzle-batch", path=sysconfig.get_path("scripts"))


def check_command(folder, compiled, command, *options):
    """Run a command, check what it says of its core, and return its rows."""
    done = subprocess.run(
        [SCRIPT, command, *options], cwd=folder, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("times slower") == (0 if compiled else 1), done.stderr
    report = folder / "results" / f"{command.replace('-', '_')}.csv"
    assert json.loads(report.with_suffix(".run.json").read_bytes())["compiled"] is compiled
    with report.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def check(folder, compiled):
    from batch.installation import paths

    assert not paths.is_checkout(), "this is the checkout, not an installed copy"
    assert (paths.ROOT / "batch" / "py.typed").exists()

    # Compiled, both commands run as a new user runs them: with no arguments.
    levels = check_command(folder, compiled, "solve-all", *([] if compiled else ["--levels=1-3"]))
    assert len(levels) >= (40 if compiled else 3)
    assert [level["status"] for level in levels[:3]] == ["solved"] * 3

    mazes = check_command(folder, compiled, "maze-stats", *([] if compiled else ["--seeds=42"]))
    dead_ends = {maze["mode"]: maze["real_dead_ends"] for maze in mazes if maze["seed"] == "42"}
    assert dead_ends == {"perfect": "32", "braided": "0"}

    # These two need the templates and the table of downloads, which are not Python files.
    for command in "report", "get-levels":
        subprocess.run([SCRIPT, command], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    assert "starter.xsb" in (folder / "results" / "report.html").read_text(encoding="utf-8")
    print(f"{SCRIPT} gave rows for {len(levels)} levels and {len(mazes)} mazes")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as empty:
        check(Path(empty), {"compiled": True, "interpreted": False}[sys.argv[1]])
