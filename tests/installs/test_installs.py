"""The ways to install that compile from nothing, and so take minutes each."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from batch.installation.paths import ROOT

pytestmark = pytest.mark.slow


def new_python(folder):
    venv.create(folder, with_pip=True)
    scripts = sysconfig.get_path("scripts", "venv", {"base": str(folder)})
    return shutil.which("python", path=scripts)


def check_install(tmp_path, source):
    python = new_python(tmp_path / "venv")
    subprocess.run([python, "-m", "pip", "install", "--no-cache-dir", source], check=True)
    subprocess.run([python, "-I", Path(__file__).with_name("check.py"), "compiled"], check=True)


def test_from_an_sdist(tmp_path):
    subprocess.run([sys.executable, "-m", "build", "--sdist", "-o", tmp_path, ROOT], check=True)
    check_install(tmp_path, next(tmp_path.glob("*.tar.gz")))


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git clone")
def test_the_last_commit_from_a_git_url(tmp_path):
    check_install(tmp_path, f"git+{ROOT.as_uri()}")
