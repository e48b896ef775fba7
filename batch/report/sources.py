"""Finds the CSV reports, tells their kinds by their columns, and loads them."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_type_hints

import pandas as pd

from batch.files.decoding import open_text
from batch.files.errors import UserError
from batch.records.escaping import printable
from batch.records.maze_rows import COUNT_TABLE, SUMMARY_TABLE, CheckRow, CommandMazeRow
from batch.records.run_record import RunRecord, read_record
from batch.records.solve_row import SolveRow
from batch.report import cells
from batch.report.sheet import Readers, Sheet

LEFTOVER_OF_A_RUN = re.compile(r"\.(partial|backup-\d+)\.csv$")
LIMITS = (
    ("timeout", "time limits", "s"),
    ("memory", "memory limits", "MB"),
    ("max_states", "state limits", "states"),
)
SIDE_TABLES = (COUNT_TABLE.columns, SUMMARY_TABLE.columns)


@dataclass(frozen=True)
class Kind:
    """The report of one command. Columns that nothing here uses may be missing, or new."""

    command: str
    row_type: type
    loaded: tuple[str, ...]
    looked_up: tuple[str, ...] = ()  # too bulky to load; read later, for the rows that are shown
    if_present: tuple[str, ...] = ()

    @property
    def required(self) -> tuple[str, ...]:
        return self.loaded + self.looked_up

    def readers(self, sheet: Sheet) -> Readers:
        hints = get_type_hints(self.row_type)
        return {
            name: (cells.integer, object) if name == "seed" else cells.reader_for(hints[name])
            for name in self.loaded + self.if_present
            if name in sheet.columns
        }


SOLVE_ALL = Kind(
    "solve-all",
    SolveRow,
    loaded=(
        *("collection", "level", "solver", "status", "solution_length", "pushes"),
        *("visited_states", "seconds", "boxes", "level_id"),
    ),
    looked_up=("board", "solution"),
)
MAZE_STATS = Kind(
    "maze-stats",
    CommandMazeRow,
    loaded=("seed", "algorithm", "mode", "width", "height", "real_dead_ends", "enclosed_dead_ends"),
    looked_up=("entry_x", "entry_y", "exit_x", "exit_y"),
    if_present=("problems",),
)
MAZE_CHECK = Kind(
    "maze-check", CheckRow, loaded=("verdict", "bonus"), looked_up=("file", "problems")
)
KINDS = (SOLVE_ALL, MAZE_STATS, MAZE_CHECK)


class NotAReportError(UserError):
    """A file that holds no results, as opposed to a report with a fault in it."""


@dataclass(frozen=True)
class Source:
    """One loaded report. Its `sheet` stays open for looking up single rows."""

    path: Path
    label: str
    kind: Kind
    sheet: Sheet
    rows: pd.DataFrame
    record: RunRecord | None

    @property
    def options(self) -> dict[str, Any]:
        return self.record["options"] if self.record else {}

    @property
    def limits(self) -> dict[str, str]:
        """Each limit in words, by the name that a warning gives it."""
        return {
            subject: f"{value:,.15g} {unit}" if isinstance(value, int | float) else "none"
            for option, subject, unit in LIMITS
            for value in [self.options.get(option)]
        }

    @property
    def compiled(self) -> bool:
        return self.record is None or bool(self.record.get("compiled", True))

    @property
    def machine(self) -> str:
        machine: Any = self.record.get("machine") if self.record else None
        if not isinstance(machine, dict):
            return "unknown"
        names = [str(machine.get(key) or "") for key in ("processor", "system", "architecture")]
        cpus = machine.get("cpus", "?")
        names.append("1 CPU" if cpus == 1 else f"{cpus} CPUs")
        return printable(", ".join(filter(None, names)))


@contextmanager
def open_sources(paths: Sequence[Path], on_notice: Callable[[str], None]) -> Iterator[list[Source]]:
    """Load these reports, and those directly inside these folders."""
    with ExitStack() as stack:
        sources: dict[Path, Source] = {}
        for given in paths:
            for path in _reports_in(given) if given.is_dir() else [given]:
                if path.resolve() in sources:
                    continue
                sheet = stack.enter_context(_open_sheet(path))
                if tuple(sheet.columns) in SIDE_TABLES and (given.is_dir() or len(paths) > 1):
                    continue
                try:
                    sources[path.resolve()] = _load(sheet, on_notice)
                except NotAReportError as error:
                    if not given.is_dir():
                        raise
                    on_notice(f"skipped: {error}")
        if not sources:
            places = ", ".join(map(str, paths))
            raise UserError(f"no report in {places}: run solve-all or maze-stats first")
        yield _labelled(list(sources.values()))


def load_runs(old: Path, new: Path, on_notice: Callable[[str], None]) -> list[Source]:
    """Two solve-all reports, which may be the same file."""
    sources = []
    for path in (old, new):
        with _open_sheet(path) as sheet:
            sources.append(_load(sheet, on_notice, [SOLVE_ALL]))
    return _labelled(sources)


def _reports_in(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() == ".csv"
        and path.is_file()
        and not path.name.startswith((".", "~$"))
        and not LEFTOVER_OF_A_RUN.search(path.name)
    )


@contextmanager
def _open_sheet(path: Path) -> Iterator[Sheet]:
    with open_text(path, newline="") as file:
        yield Sheet(path, file, {name for kind in KINDS for name in kind.required})


def _load(sheet: Sheet, on_notice: Callable[[str], None], kinds: Sequence[Kind] = KINDS) -> Source:
    kind = _kind_of(sheet, kinds)
    rows = sheet.read(kind.readers(sheet))
    if rows.empty:
        raise NotAReportError(f"{sheet.path} has a header but no rows")
    try:
        record = read_record(sheet.path)
    except UserError as error:
        record = None
        on_notice(f"ignored: {error}")
    return Source(sheet.path, sheet.path.stem, kind, sheet, rows, record)


def _kind_of(sheet: Sheet, kinds: Sequence[Kind]) -> Kind:
    def lacking(kind: Kind) -> list[str]:
        return [name for name in kind.required if name not in sheet.columns]

    nearest = min(kinds, key=lambda kind: len(lacking(kind)) / len(kind.required))
    if not lacking(nearest):
        return nearest
    if not sheet.columns:
        raise NotAReportError(f"{sheet.path} is empty")
    if sheet.columns[0].startswith("pk\x03\x04"):
        raise NotAReportError(f"{sheet.path} is a workbook or an archive: save it as CSV")
    raise NotAReportError(
        f"{sheet.path} is not a {nearest.command} report: "
        f"it lacks the columns {', '.join(lacking(nearest))}"
    )


def _labelled(sources: list[Source]) -> list[Source]:
    """Name each by its stem, or by as much of its path as tells it from the others."""
    for label_of in (
        lambda path: path.stem,
        lambda path: f"{path.absolute().parent.name}/{path.stem}",
        str,
    ):
        labels = [printable(label_of(source.path)) for source in sources]
        if len(set(labels)) == len(labels):
            break
    return [replace(source, label=label) for source, label in zip(sources, labels, strict=True)]
