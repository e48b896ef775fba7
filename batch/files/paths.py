"""What a path that a user gives means, in every option, argument and function."""

import os
from collections.abc import Iterable
from pathlib import Path

PathLike = str | os.PathLike[str]


def user_path(given: PathLike) -> Path:
    """A leading `~` is the home folder, also where the shell leaves it, as in `--output=~/a`."""
    path = Path(os.path.expanduser(given))  # noqa: PTH111 (a Path has lost the dot of `./~`)
    # What really starts with `~` is spelled out in full, so that nothing expands it later.
    return path.absolute() if str(path).startswith("~") else path


def is_one_of(path: Path, others: Iterable[PathLike]) -> bool:
    """Whether `path` is the same file as one of these, by whatever name or link."""
    return any(_is_same_file(path, user_path(other)) for other in others)


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
