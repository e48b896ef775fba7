"""The partial CSV, which holds each row from the moment it is finished until the report does.

With its own run record it is all that `--resume` needs. Files are written in such an order
that the two agree wherever the process is killed.
"""

import os
from collections.abc import Iterable
from io import FileIO
from pathlib import Path
from time import monotonic

from batch.files.writing import replacing, side_file, unused_name
from batch.records.run_record import RunRecord, record_path, write_record

SYNC_SECONDS = 5  # the most that a power cut can cost


def partial_path(output: Path) -> Path:
    return side_file(output, ".partial.csv")


class Journal:
    def __init__(self, output: Path) -> None:
        self.path = partial_path(output)
        self._output = output
        self._file: FileIO | None = None
        self._next_sync: float | None = None

    def has_rows(self) -> bool:
        if not self.path.exists():
            return False
        with self.path.open("rb") as file:
            return bool(file.readline() and file.readline())

    def begin(self, record: RunRecord, lines: Iterable[str]) -> None:
        """Start with these lines: the header, and the earlier rows that hold for `record`."""
        # A journal always has a record, and never one with limits that its rows did not get.
        if not self.path.exists():
            write_record(self.path, record)
        with replacing(self.path) as file:
            file.writelines(lines)
        write_record(self.path, record)
        self._file = FileIO(self.path, "a")

    def append(self, lines: str) -> None:
        assert self._file is not None
        unwritten = lines.encode()
        try:
            while unwritten:
                unwritten = unwritten[self._file.write(unwritten) :]
        except OSError as error:
            error.filename = str(self.path)
            raise
        if lines and self._next_sync is None:
            self._next_sync = monotonic() + SYNC_SECONDS
        if self._next_sync is not None and monotonic() > self._next_sync:
            os.fsync(self._file.fileno())
            self._next_sync = None

    def close(self) -> None:
        if self._file:
            self._file.close()

    def keep_as_backup(self) -> Path:
        self.close()
        backup = self.path.rename(unused_name(self._output, "backup"))
        if record_path(self.path).exists():
            record_path(self.path).replace(record_path(backup))
        return backup

    def remove(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)
        record_path(self.path).unlink(missing_ok=True)
