"""Makes students' folders round the a_maze_ing.py beside this file."""

import shlex
import shutil
import sys
from pathlib import Path

CONFIG = "WIDTH=12\nHEIGHT=12\nENTRY=0,0\nEXIT=11,11\nOUTPUT_FILE=out/maze.txt\nPERFECT=True\n"
COMMAND = shlex.join([Path(sys.executable).as_posix(), "-S", "a_maze_ing.py", "config.txt"])

# A fault, and the one check that it fails.
FAULTS = {
    "no-file": "runs",
    "unlucky-seed": "runs",
    "swaps-size": "size-and-ends",
    "swaps-ends": "size-and-ends",
    "hole": "walls",
    "one-sided": "walls",
    "island": "connected",
    "room": "no-open-area",
    "no-42": "forty-two",
    "silent-42": "forty-two",
    "refuses-small": "forty-two",
    "detour": "path",
    "always-braids": "perfect",
    "never-braids": "pac-man",
    "only-perfect": "pac-man",
    "dead-ends": "bonus",
    "ignores-seed": "same-seed",
    "refuses-seed": "same-seed",
    "fixed-seed": "different-seeds",
    "traceback": "bad-config",
    "mute": "bad-config",
    "default-width": "bad-config",
}
# None of these is a fault.
HABITS = [
    *("plain-name", "fixed-name", "strict-order", "own-seed-key", "cleans-up", "pygame"),
    *("curses", "animates", "intro", "menu", "window", "any-key-regenerates"),
    *("saves-on-q", "saves-on-quit"),
]


def make_project(folder, traits=""):
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("a_maze_ing.py"), folder)
    (folder / "traits.txt").write_text(traits)
    config = CONFIG + "RANDOM_SEED=7\n" * ("own-seed-key" in traits)
    (folder / "config.txt").write_text(config.strip() if "strict-order" in traits else config)
    return folder


def contents_of(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
