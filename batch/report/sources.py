"""Finds the CSV reports, tells their kinds by their columns, and loads them."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd

from batch.files.csv_file import CsvFile, open_csv
from batch.files.errors import UserError
from batch.records import cells
from batch.records.escaping import printable
from batch.records.frames import read_columns
from batch.records.maze_rows import COUNT_TABLE, SUMMARY_TABLE, CheckRow, CommandMazeRow
from batch.records.run_record import RunRecord, read_record
from batch.records.solve_row import SolveRow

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
KNOWN_COLUMNS = {name for kind in KINDS for name in kind.required}


class NotAReportError(UserError):
    """A file that holds no results, as opposed to a report with a fault in it."""


@dataclass(frozen=True)
class Source:
    """One loaded report. Its `file` stays open for looking up single rows."""

    path: Path
    label: str
    kind: Kind
    file: CsvFile
    rows: pd.DataFrame
    record: RunRecord | None

    def rows_at(self, lines: Iterable[int]) -> Iterator[tuple[int, dict[str, str]]]:
        """Every cell of the rows on these lines, the bulky ones that were not loaded included."""
        for line, row in self.file.rows_at(lines):
            yield line, dict(zip(self.file.columns, map(cells.label, row), strict=False))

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
                file = stack.enter_context(open_csv(path, KNOWN_COLUMNS))
                if tuple(file.columns) in SIDE_TABLES and (given.is_dir() or len(paths) > 1):
                    continue
                try:
                    sources[path.resolve()] = _load(file, on_notice)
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
        with open_csv(path, KNOWN_COLUMNS) as file:
            sources.append(_load(file, on_notice, [SOLVE_ALL]))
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


def _load(file: CsvFile, on_notice: Callable[[str], None], kinds: Sequence[Kind] = KINDS) -> Source:
    path, kind = Path(file.name), _kind_of(file, kinds)
    names = [name for name in kind.loaded + kind.if_present if name in file.columns]
    rows = read_columns(file, kind.row_type, names, cells.label)
    if rows.empty:
        raise NotAReportError(f"{path} has a header but no rows")
    for name, numbers in rows.select_dtypes("number").items():
        if numbers.min() < 0:
            raise file.fault(rows["line"].iloc[numbers.argmin()], f"{name} is negative")
    try:
        record = read_record(path)
    except UserError as error:
        record = None
        on_notice(f"ignored: {error}")
    return Source(path, path.stem, kind, file, rows, record)


def _kind_of(file: CsvFile, kinds: Sequence[Kind]) -> Kind:
    nearest = min(kinds, key=lambda kind: len(file.lacking(kind.required)) / len(kind.required))
    lacking = file.lacking(nearest.required)
    if not lacking:
        return nearest
    if not file.columns:
        raise NotAReportError(f"{file.name} is empty")
    if file.columns[0].startswith("pk\x03\x04"):
        raise NotAReportError(f"{file.name} is a workbook or an archive: save it as CSV")
    raise NotAReportError(
        f"{file.name} is not a {nearest.command} report: it lacks the columns {', '.join(lacking)}"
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
