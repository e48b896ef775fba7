"""Tells whether a file that is about to be replaced has to be kept.

It need not if it is *disposable*: made here in a moment, and not changed since. A maze file has no
room for a mark that says so. The mark is therefore the last digits of the file's modification
time, which any edit clears. Where a file system drops them, a file is kept unless the new one
holds all of it.
"""

import os
from contextlib import suppress
from pathlib import Path

MARK_PERIOD_NS = 10_000_000
MARK_NS = 4_242_100  # Windows keeps times to 100 ns
BLOCK_BYTES = 1 << 16


def mark_disposable(path: Path) -> None:
    with suppress(OSError):
        now = path.stat().st_mtime_ns
        os.utime(path, ns=(now, now - (now - MARK_NS) % MARK_PERIOD_NS))


def is_disposable(path: Path) -> bool:
    return path.stat().st_mtime_ns % MARK_PERIOD_NS == MARK_NS


def would_be_lost(old: Path, new: Path) -> bool:
    """Whether putting `new` in the place of `old` loses anything that is worth a backup."""
    return old.exists() and not is_disposable(old) and not _starts_with(new, old)


def _starts_with(whole: Path, start: Path) -> bool:
    with whole.open("rb") as whole_file, start.open("rb") as start_file:
        while block := start_file.read(BLOCK_BYTES):
            if whole_file.read(len(block)) != block:
                return False
    return True
