"""Where the product's own files are, in a checkout and in an installed copy."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def is_checkout() -> bool:
    return all((ROOT / name).is_file() for name in ("cli.py", "setup.py", "pyproject.toml"))


def starter_levels() -> Path:
    """The folder of starter levels, which setup.py copies into the package."""
    return ROOT / "levels" if is_checkout() else ROOT / "batch" / "levels"
