"""What the jobs that go through level files share: choosing, counting and naming the levels."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from pathlib import Path
from typing import Any

from batch.files.errors import UserError
from batch.installation.cores import SOKOBAN
from batch.installation.paths import starter_levels
from batch.jobs.sokoban.selection import Selection
from batch.records.table import Row
from batch.runner.job import Job, Task
from batch.sokoban.formats.options import DEFAULT_OPTIONS, ReadOptions
from batch.sokoban.formats.reading import LevelFiles
from batch.sokoban.level import Attempt, Level

DEFAULT_FOLDER = Path("levels")
LEVELS_COUNTED_AT_ONCE = 5000
LEVELS_COUNTED_A_STEP = 100


@dataclass(frozen=True)
class LevelInput:
    """The levels that a user asked for."""

    paths: Sequence[str | Path] = ()  # none: ./levels, else the starter levels
    _: KW_ONLY
    levels: str | None = None  # as in 1-10,23
    reading: ReadOptions = DEFAULT_OPTIONS


class LevelJob(Job[Task, Row]):
    """`UserError` if the input has no such level. Files that fail later go to `on_notice`."""

    core = SOKOBAN
    reads_attempts = False

    def __init__(self, given: LevelInput, on_notice: Callable[[str], None] | None = None) -> None:
        self._selection = None if given.levels is None else Selection.parse(given.levels)
        paths = given.paths or default_paths()
        self.files = LevelFiles(paths, replace(given.reading, attempts=self.reads_attempts))
        self.notify = on_notice or (lambda _: None)
        if self._selection and not any(True for _ in self._attempt_counts()):
            raise UserError(f"--levels {self._selection} chooses nothing: no file has such a level")
        self.damaged_files = 0
        self.levels_without_attempts = 0
        self.inputs = {"paths": [str(path) for path in paths]}
        self.settings: dict[str, Any] = {
            "levels": self._selection and str(self._selection),
            "symbols": given.reading.symbols,
            "field": given.reading.field,
        }
        if self.reads_attempts:
            self.settings["moves_field"] = given.reading.moves_field

    def reads(self, path: Path) -> bool:
        return self.files.includes(path)

    def levels(self, rows_each: int = 1) -> Iterator[Level]:
        """The chosen levels in order. Meanwhile `total` is found, at `rows_each` rows a level."""
        return self._levels(rows_each for _ in self._attempt_counts())

    def attempts(self) -> Iterator[tuple[Level, Attempt]]:
        """The attempts at the chosen levels. Meanwhile `total` is found, at one row for each."""
        for level in self._levels(self._attempt_counts()):
            self.levels_without_attempts += not level.attempts
            for attempt in level.attempts:
                yield level, attempt

    def _levels(self, row_counts: Iterable[int]) -> Iterator[Level]:
        counting, highest = self._find_total(row_counts), 0
        for level in self.files.levels(self.notify, self._note_damage, self._selection):
            highest = max(highest, level.number)
            yield level
            next(counting, None)
        if self._selection and self._selection.reaches_past(highest):
            self.notify(f"--levels {self._selection}: the last of them in any file is {highest}.")

    def _find_total(self, row_counts: Iterable[int]) -> Iterator[None]:
        """Count in steps, taken between tasks, so that a huge run starts at once."""
        total = 0
        for levels, rows in enumerate(row_counts, start=1):
            total += rows
            if levels >= LEVELS_COUNTED_AT_ONCE and levels % LEVELS_COUNTED_A_STEP == 0:
                yield
        self.total = total

    def _attempt_counts(self) -> Iterator[int]:
        """How many attempts each chosen level has."""
        for number, attempts in self.files.attempt_counts():
            if self._selection is None or number in self._selection:
                yield attempts

    def _note_damage(self, message: str) -> None:
        self.damaged_files += 1
        self.notify(message)


def default_paths() -> list[Path]:
    return [DEFAULT_FOLDER if DEFAULT_FOLDER.is_dir() else starter_levels()]


def level_columns(level: Level) -> dict[str, Any]:
    """The columns that say which level a row is about."""
    return {
        "collection": level.collection,
        "level": level.number,
        "title": level.title,
        "width": level.width,
        "height": level.height,
        "boxes": level.boxes,
        "level_id": level.level_id,
        "board": level.board,
    }


def file_columns(row: Any) -> dict[str, Any]:
    """Those in which two levels with one `level_id` may differ: a reused row takes them anew."""
    names = ("collection", "level", "title", "width", "height", "boxes", "board")
    return {name: getattr(row, name) for name in names}
