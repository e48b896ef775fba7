"""The `.run.json` file beside a report: what was run, with which options, on what machine."""

import json
import re
from pathlib import Path
from typing import Any, NotRequired, TypedDict, cast

from batch.files.errors import UserError
from batch.files.outputs import FileKind, opens_with
from batch.files.writing import replacing, side_file

FORMAT_VERSION = 1
RUN_RECORD = FileKind("a run record", opens_with(re.compile(rb'(?s)\s*\{.*"format_version"')))


class Machine(TypedDict):
    system: str
    release: str
    architecture: str
    processor: str
    cpus: int
    memory_mb: int
    python: str


class RunRecord(TypedDict):
    format_version: int
    version: str
    command: str
    options: dict[str, Any]
    machine: Machine
    compiled: bool
    started: str
    seconds: NotRequired[float]  # this and the rest only once the run has finished
    rows: NotRequired[int]
    bytes: NotRequired[int]  # the report's size
    resumed_seconds: NotRequired[float | None]  # of the runs that it built on, if that is known


def record_path(report: Path) -> Path:
    return side_file(report, ".run.json")


def write_record(report: Path, record: RunRecord) -> None:
    with replacing(record_path(report)) as file:
        file.write(json.dumps(record, indent=2) + "\n")


def read_record(report: Path) -> RunRecord | None:
    """The record beside this CSV, or None if it has none."""
    path = record_path(report)
    try:
        record = json.loads(path.read_bytes())
    except FileNotFoundError:
        return None
    except ValueError as error:
        raise UserError(f"{path} is not a run record: {error}") from error
    if not isinstance(record, dict) or not isinstance(record.get("options"), dict):
        raise UserError(f"{path} is not a run record: it has no options")
    if record.get("format_version") != FORMAT_VERSION:
        raise UserError(
            f"{path} has format_version {record.get('format_version')}, "
            f"and this release reads only {FORMAT_VERSION}"
        )
    return cast(RunRecord, record)
