"""Decides whether a run may build on an earlier one, and which of its rows still hold."""

import json
import shutil
from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from batch.files.csv_file import open_csv
from batch.files.errors import UserError
from batch.files.writing import unused_name
from batch.records.run_record import read_record, record_path
from batch.records.table import ROWS_PER_WRITE
from batch.runner.job import Job


def earlier_lines(
    job: Job[Any, Any], source: Path, *, interrupted: bool
) -> Iterator[tuple[str, str]]:
    """The key and line of each row in `source`, a journal or a report, that still holds."""
    settings = _compatible_settings(job, source)
    rows = job.table.read(source, skip_damaged=interrupted)
    holding = (row for row in rows if not job.outdated(row, settings))
    while some := list(islice(holding, ROWS_PER_WRITE)):
        lines = job.table.encode(some).splitlines(keepends=True)
        yield from zip(map(job.key, some), lines, strict=True)


def added_columns(job: Job[Any, Any], source: Path) -> list[str]:
    """The user's own columns in `source`, which a new report will not have."""
    with open_csv(source, job.table.columns) as file:
        return [name or "unnamed" for name in file.columns if name not in job.table.columns]


def copy_as_backup(source: Path, output: Path) -> Path:
    backup = unused_name(output, "backup")
    shutil.copyfile(record_path(source), record_path(backup))
    return shutil.copyfile(source, backup)


def _compatible_settings(job: Job[Any, Any], source: Path) -> Mapping[str, Any]:
    record = read_record(source)
    if record is None:
        raise _refusal(source, f"{record_path(source)}, which has its settings, is missing")
    if record.get("command") != job.command:
        raise _refusal(source, f"it was made by {record.get('command')}, not {job.command}")
    earlier = record["options"]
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
