"""The partial CSV, which holds each row from the moment it is finished until the report does.

With its own run record it is all that `--resume` needs. Files are written in such an order
that the two agree wherever the process is killed.
"""

import os
from collections.abc import Iterable
from io import FileIO
from pathlib import Path
from time import monotonic

from batch.files.writing import replacing, side_file
from batch.records.run_record import RunRecord, record_path, write_record
from batch.runner.checkpoint.old_report import back_up_with_record, finished_record

SYNC_SECONDS = 5  # the most that a power cut can cost


def partial_path(output: Path) -> Path:
    return side_file(output, ".partial.csv")


class Journal:
    def __init__(self, output: Path) -> None:
        self.path = partial_path(output)
        self._output = output
        self._file: FileIO | None = None
        self._next_sync: float | None = None

    def is_interrupted(self) -> bool:
        """Whether an unfinished run left it. A finished one does too, if it cannot delete it."""
        return self.path.exists() and finished_record(self.path) is None

    def has_more_than(self, header: str) -> bool:
        with self.path.open("rb") as file:
            return file.read(len(header) + 1) not in (b"", header.encode())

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

    def back_up(self) -> Path:
        self.close()
        return back_up_with_record(self.path, self._output)

    def remove(self) -> None:
        """`PermissionError` on Windows if another program has it open."""
        self.close()
        self.path.unlink(missing_ok=True)
        record_path(self.path).unlink(missing_ok=True)
