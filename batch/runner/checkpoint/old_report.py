"""Decides whether the report that a run replaces is kept as a backup."""

import shutil
from contextlib import suppress
from pathlib import Path

from batch.files.errors import UserError
from batch.files.writing import back_up
from batch.records.run_record import RunRecord, read_record, record_path

QUICK_WORKER_SECONDS = 5
QUICK_REPEAT_SECONDS = 10  # a repeated command has just made the same rows again
HOW_IT_RAN = ("workers", "resume", "scheduler")


def is_worth_keeping(report: Path, new: RunRecord) -> bool:
    """Whether it took long to make, has been edited since, or is of unknown making."""
    if not report.exists() or not report.stat().st_size:
        return False
    old = finished_record(report)
    if old is None or _is_edited(report, old):
        return True
    if _request(old) == _request(new):
        return total_seconds(old) > QUICK_REPEAT_SECONDS
    return not is_quick(old)


def is_quick(record: RunRecord) -> bool:
    """Whether the run was over in a moment, and not just because it had many workers."""
    rows = max(1, record["rows"])
    workers = min(record["options"].get("workers") or rows, rows)
    return total_seconds(record) * workers <= QUICK_WORKER_SECONDS


def total_seconds(record: RunRecord) -> float:
    """The time of the run and of those that it resumed; infinite if that is unknown."""
    earlier = record.get("resumed_seconds", None if record["options"].get("resume") else 0)
    return float("inf") if earlier is None else earlier + record["seconds"]


def finished_record(report: Path) -> RunRecord | None:
    with suppress(UserError):
        if (record := read_record(report)) and "seconds" in record and "rows" in record:
            return record
    return None


def back_up_with_record(source: Path, output: Path) -> Path:
    """Copy a report or a journal so that `--resume` can go on from the copy."""
    backup = back_up(source, output)
    if record_path(source).exists():
        shutil.copy2(record_path(source), record_path(backup))
    return backup


def _is_edited(report: Path, record: RunRecord) -> bool:
    file = report.stat()
    is_newer = file.st_mtime_ns > record_path(report).stat().st_mtime_ns
    return is_newer or file.st_size != record.get("bytes", file.st_size)


def _request(record: RunRecord) -> tuple[object, ...]:
    options = {name: value for name, value in record["options"].items() if name not in HOW_IT_RAN}
    return options, record["rows"]
