import pickle
import subprocess
import sys

import pytest

from tests.runner.toys import ROOT, restore_interrupts


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Starts toy_command.py in a process group of its own; it writes `toys.csv`."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    processes = []

    def start(toys, *options, prepare=restore_interrupts):
        (tmp_path / "toys.pickle").write_bytes(pickle.dumps(toys))
        script = ROOT / "tests" / "runner" / "toy_command.py"
        command = [sys.executable, script, tmp_path / "toys.pickle", tmp_path / "toys.csv"]
        processes.append(
            subprocess.Popen(
                [*command, *options],
                stderr=subprocess.PIPE,
                text=True,
                process_group=0,
                preexec_fn=prepare,
            )
        )
        return processes[-1]

    if sys.platform == "win32":
        pytest.skip("needs POSIX signals")
    yield start
    for process in processes:
        with process:
            process.kill()
