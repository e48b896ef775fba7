"""Compile the two cores with mypyc. Everything else is declared in pyproject.toml."""

from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup

CORES = {"sokoban_core": "batch/sokoban/solver", "maze_core": "batch/maze/core"}

extensions = []
for group, folder in CORES.items():
    sources = [str(path) for path in sorted(Path(folder).rglob("*.py")) if path.stem != "__init__"]
    if sources:
        extensions += mypycify(sources, group_name=f"batch.{group}", debug_level="0")
for extension in extensions:
    extension.extra_compile_args.append("-finline-limit=1000")

setup(ext_modules=extensions)
