"""What every format gives: a board with its title and attempts, not yet validated."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from batch.sokoban.formats.rows import Row, make_row, trim
from batch.sokoban.formats.symbols import SymbolSet
from batch.sokoban.level import Attempt, Level


class RawLevel(NamedTuple):
    rows: Sequence[Row]
    title: str = ""
    attempts: tuple[Attempt, ...] = ()

    @classmethod
    def broken(cls, line: int, fault: str, title: str = "") -> Self:
        """A level that has no board, and keeps its number."""
        return cls([Row(line, "", False, fault)], title)

    def in_symbols(self, symbols: SymbolSet) -> Self:
        """The same board, read as if it were written in other symbols."""
        rows = [make_row(r.line, r.written, symbols) if r.written else r for r in self.rows]
        return self._replace(rows=trim(rows) or rows)

    def to_level(self, collection: str = "", number: int = 1) -> Level:
        lines, texts, _, faults, written = zip(*self.rows, strict=True)
        if any(faults):
            defects = tuple(dict.fromkeys(filter(None, faults)))
            return Level(
                collection, number, self.title, (), defects, 0, 0, 0, "", lines[0], self.attempts
            )
        return Level.from_rows(
            texts, collection, number, self.title, lines, written=written, attempts=self.attempts
        )
