"""Give up on a size and mode whose first runs all leave no maze, and all for one reason."""

from collections import Counter, defaultdict

from batch.jobs.maze.program.run import failure_kind
from batch.records.maze_rows import CommandMazeRow, Mode, Verdict

MOST_FAILURES_ALIKE = 5

Group = tuple[str, Mode]  # a size and a mode


class EarlyStop:
    def __init__(self) -> None:
        self.skipped = 0
        self.reasons: dict[Group, str] = {}
        self._outcomes: defaultdict[Group, Counter[str]] = defaultdict(Counter)
        self._earlier_failures: set[CommandMazeRow] = set()

    def ignore(self, rows: list[CommandMazeRow]) -> None:
        """A resumed run keeps all its earlier rows, and gives the program another chance."""
        self._earlier_failures.update(row for row in rows if row.verdict is Verdict.MALFORMED)

    def observe(self, rows: list[CommandMazeRow]) -> None:
        for row in rows:
            if row in self._earlier_failures:
                self._earlier_failures.remove(row)
                continue
            group = f"{row.width}x{row.height}", row.mode
            outcome = failure_kind(row.problems) if row.verdict is Verdict.MALFORMED else ""
            outcomes = self._outcomes[group]
            outcomes[outcome] += 1
            if outcome and outcomes == {outcome: MOST_FAILURES_ALIKE}:
                self.reasons[group] = row.problems

    def skips(self, group: Group) -> bool:
        self.skipped += group in self.reasons
        return group in self.reasons
