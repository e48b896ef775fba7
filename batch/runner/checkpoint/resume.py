"""Decides whether a run may build on an earlier one, and which of its rows still hold."""

import json
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from batch.files.csv_file import open_csv
from batch.files.errors import UserError
from batch.records.run_record import read_record, record_path
from batch.records.table import ROWS_PER_WRITE
from batch.runner.checkpoint.row_store import RowStore
from batch.runner.job import Job


class EarlierRun:
    """A journal or a report to build on. `UserError` if it was made with other settings."""

    def __init__(self, job: Job[Any, Any], source: Path, *, interrupted: bool) -> None:
        self._job = job
        self._source = source
        self._interrupted = interrupted
        self._settings = _compatible_settings(job, source)
        self._has_odd_lines = False
        self.adopted_rows = 0

    def load(self, store: RowStore) -> None:
        """Put the rows that still hold in the store: whole tasks in place, and the rest by key."""
        job = self._job
        holding = (row for row in self._rows(store) if not job.outdated(row, self._settings))
        while some := list(islice(holding, ROWS_PER_WRITE)):
            lines = job.table.encode(some).splitlines(keepends=True)
            store.add_earlier(zip(map(job.key, some), lines, strict=True))

    def additions(self) -> list[str]:
        """What the user added to the file, which a new report will not have."""
        if self._job.table.has_header_as_written(self._source):
            return []
        columns = self._job.table.columns
        with open_csv(self._source, columns) as file:
            added = [f"column {name!r}" for name in file.columns if name not in columns]
            return ["lines above the header", *added] if file.header_line > 1 else added

    def _rows(self, store: RowStore) -> Iterator[Any]:
        table = self._job.table
        if self._job.adopts and table.has_header_as_written(self._source):
            with self._source.open(encoding="utf-8", errors="replace") as lines:
                yield from self._rows_not_adopted(islice(lines, 1, None), store)
        else:
            yield from table.read(self._source, skip_damaged=self._interrupted)

    def _rows_not_adopted(self, lines: Iterator[str], store: RowStore) -> Iterator[Any]:
        for first in lines:
            block = [first]
            row = self._decode(first)
            if opened := row and self._job.task_opened_by(row):
                place, task, rows = opened
                block += islice(lines, rows - 1)
                text = "".join(block)
                if not store.has(place) and self._job.adopt(task, text):
                    store.add([(place, text)])
                    self.adopted_rows += rows
                    continue
            yield from filter(None, [row, *map(self._decode, block[1:])])
        if self._has_odd_lines and not self._interrupted:
            deque(self._job.table.read(self._source), maxlen=0)  # it names a fault and its line

    def _decode(self, line: str) -> Any:
        try:
            if line.endswith("\n") or not self._interrupted:
                return self._job.table.decode(line)
        except ValueError:
            self._has_odd_lines = True
        return None


def _compatible_settings(job: Job[Any, Any], source: Path) -> Mapping[str, Any]:
    record = read_record(source)
    if record is None:
        raise _refusal(source, f"{record_path(source)}, which has its settings, is missing")
    if record.get("command") != job.command:
        raise _refusal(source, f"it was made by {record.get('command')}, not {job.command}")
    earlier = {**job.implied, **record["options"]}
    current = json.loads(json.dumps(job.settings))  # as a record holds them: tuples are lists
    changes = [
        f"--{name.replace('_', '-')} was {_shown(earlier.get(name))} and is now {_shown(value)}"
        + (" (it may only grow)" if name in job.growing else "")
        for name, value in current.items()
        if not _compatible(earlier.get(name), value, may_grow=name in job.growing)
    ]
    if changes:
        raise _refusal(source, "; ".join(changes))
    return earlier


def _compatible(earlier: Any, current: Any, *, may_grow: bool) -> bool:
    if may_grow and isinstance(earlier, int | float) and isinstance(current, int | float):
        return current >= earlier
    # An option that the earlier release did not have is the same as one that is not given.
    return bool(earlier == current or (earlier is None and current in ([], {})))


def _shown(value: Any) -> str:
    if value in (None, [], {}):
        return "not given"
    if isinstance(value, dict):
        return " ".join(f"{name}={_shown(part)}" for name, part in value.items())
    if isinstance(value, list):
        return ",".join(map(_shown, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _refusal(source: Path, reason: str) -> UserError:
    return UserError(f"cannot resume {source}: {reason}. Leave out --resume to start afresh.")
