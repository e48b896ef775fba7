"""Makes the README's pictures again: `tox -e pictures`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.report.browser import chromium

HERE = Path(__file__).resolve().parent
CLI = HERE.parents[1] / "cli.py"

with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    for arguments in (
        [
            "solve-all",
            "--solver=auto",
            "--solver=optimal-moves",
            "--solver=backtracking",
            "--timeout=1",
        ],
        ["report"],
        ["maze", "--mode=perfect", "--mode=braided", "--path", "--quiet", "--picture=seed-42.png"],
    ):
        subprocess.run([sys.executable, CLI, *arguments], cwd=folder, check=True)
    (HERE / "seed-42.png").write_bytes(Path(folder, "seed-42.png").read_bytes())
    page = browser.new_page(viewport={"width": 1180, "height": 896})
    page.goto(Path(folder, "results", "report.html").as_uri())
    page.screenshot(path=HERE / "report.png")
