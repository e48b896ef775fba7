"""Keeps a second run off an output. The system drops the lock when its process dies."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from batch.files.errors import UserError
from batch.files.writing import hidden_file


@contextmanager
def locked(output: Path) -> Iterator[None]:
    # Named by the stem, which is all that the side files of two outputs need to collide.
    path = hidden_file(output, ".lock")
    while True:
        with path.open("ab") as file:
            if not _try_lock(file):
                raise UserError(
                    f"another run is writing {output}; wait for it, or choose another --output"
                )
            if not _is_still_at(file, path):
                continue  # the last holder removed it while it was being opened
            try:
                yield
            finally:
                if sys.platform == "win32":
                    file.close()  # an open file cannot be removed there
                with suppress(OSError):
                    path.unlink()
            return


def _try_lock(file: BinaryIO) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        # Any other error is a network file system without locks, which should not stop a run.
        return error.errno not in (errno.EAGAIN, errno.EACCES)
    return True


def _is_still_at(file: BinaryIO, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False
