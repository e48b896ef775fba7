import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

from batch.runner.external import drain
from batch.runner.external.execution import Ending, run_command
from tests.runner.toys import ROOT, wait_until

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")

# Starts a child, and a grandchild that leaves the session and loses its parent, as a daemon does.
FAMILY = """
import os, pathlib, subprocess, sys, time
sleep = [sys.executable, "-c", "import time; time.sleep(100)"]
child = subprocess.Popen(sleep)
detach = f'''import subprocess as s
print(s.Popen({sleep}, stdout=s.DEVNULL, start_new_session={sys.platform == "linux"}).pid)'''
daemon = int(subprocess.check_output([sys.executable, "-c", detach]))
pathlib.Path(sys.argv[1] + "~").write_text(f"{os.getpid()} {child.pid} {daemon}")
os.replace(sys.argv[1] + "~", sys.argv[1])
time.sleep(float(sys.argv[2]))
"""


def python(code, *arguments):
    return [sys.executable, "-c", code, *map(str, arguments)]


def survivors(pid_file):
    def is_alive(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [pid for pid in map(int, pid_file.read_text().split()) if is_alive(pid)]


def test_input_output_and_exit_code_get_through(tmp_path):
    given = tmp_path / "given"
    given.write_text("hello")
    code = "import sys; print(input().upper()); print('oh\\nno', file=sys.stderr); sys.exit(3)"
    run = run_command(python(code), tmp_path, seconds=60, stdin=given)
    assert (run.ending, run.exit_code, run.stdout.strip()) == (Ending.EXITED, 3, "HELLO")
    assert run.account() == "exited with code 3: oh no"


def test_input_is_closed_unless_given(tmp_path):
    assert "EOFError" in run_command(python("input()"), tmp_path, seconds=60).stderr


@posix_only
def test_a_fatal_signal_is_named(tmp_path):
    run = run_command(python("import os; os.kill(os.getpid(), 9)"), tmp_path, seconds=60)
    assert run.account() == "was killed by SIGKILL"


def test_a_missing_program_is_not_started(tmp_path):
    run = run_command(["no-such-program"], tmp_path, seconds=60)
    assert run.ending is Ending.NOT_STARTED
    assert run.account().startswith("could not be started: no-such-program: ")


def test_the_program_that_was_found_is_the_one_that_starts(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", {"found-by-which-alone": sys.executable}.get)
    assert run_command(["found-by-which-alone", "-V"], tmp_path, seconds=60).exit_code == 0


def test_the_time_limit_ends_a_flood_and_only_its_end_is_kept(tmp_path):
    code = "import os\nwhile True: os.write(1, b'x' * 9999); os.write(2, b'y' * 9999)"
    run = run_command(python(code), tmp_path, seconds=0.3)
    assert (run.ending, run.exit_code) == (Ending.TIMEOUT, None)
    assert run.seconds >= 0.3
    assert max(len(run.stdout), len(run.stderr)) <= drain.TAIL_BYTES


def test_every_line_is_passed_on_whole_but_for_an_endless_one(tmp_path, monkeypatch):
    monkeypatch.setattr(drain, "LONGEST_LINE_BYTES", 200_000)
    code = "print('a' * 150_000); print('b' * 400_000); print('c'); print('d', end='')"
    blocks = []
    run_command(python(code), tmp_path, seconds=60, on_lines=blocks.append)
    assert all(block.endswith(b"\n") for block in blocks)
    assert b"".join(blocks).split() == [b"a" * 150_000, b"c", b"d"]


def test_the_memory_limit_counts_children(tmp_path):
    hog = python("import time; held = b'x' * 120 * 2**20; time.sleep(100)")
    parent = python(f"import subprocess; subprocess.run({hog})")
    run = run_command(parent, tmp_path, seconds=60, memory_mb=100)
    assert run.ending is Ending.MEMORY
    assert 100 < run.peak_mb < 200


@pytest.mark.parametrize(("lingers", "ending"), [(0, Ending.EXITED), (100, Ending.STOPPED)])
def test_the_whole_tree_is_dead_on_return(tmp_path, lingers, ending):
    pids = tmp_path / "pids"
    is_done = pids.exists if lingers else None
    run = run_command(python(FAMILY, pids, lingers), tmp_path, seconds=60, is_done=is_done)
    assert run.ending is ending
    assert survivors(pids) == []


@posix_only
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_the_tree_and_its_files_go_with_the_worker(tmp_path, name):
    pids, temporary = tmp_path / "pids", tmp_path / "temporary"
    temporary.mkdir()
    code = f"""
import signal
from batch.runner.external.execution import run_command, scratch_folder
signal.signal(signal.SIGINT, signal.default_int_handler)
with scratch_folder() as scratch:
    run_command({python(FAMILY, pids, 100)}, scratch, seconds=100)
"""
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen(python(code), cwd=ROOT, env=environment, process_group=0) as worker:
        wait_until(pids.exists)
        assert len(survivors(pids)) == 3
        os.killpg(worker.pid, signal.Signals[name])
    wait_until(lambda: not survivors(pids) and not any(temporary.iterdir()))
