"""Everything that the searches of one level share, memory included."""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.board import Board
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.meter import Meter
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.terrain import Terrain
from batch.sokoban.solver.workbench import Workbench

UNTIL_FINISHED: Final = 1 << 60
_WORK_BETWEEN_WEIGHINGS: Final = 200_000


class Workshop:
    def __init__(self, board: Board, meter: Meter) -> None:
        self.board: Final = board
        self.meter: Final = meter
        self.terrain: Final = Terrain(board, board.cells, meter)
        self.forward: Final = Workbench(Course(self.terrain, False))
        self.backward: Final = Workbench(Course(self.terrain, True))
        self.searches: Final[list[Search]] = []  # those whose tables count

    def bench(self, pulling: bool) -> Workbench:
        return self.backward if pulling else self.forward

    def run(self, search: Search, work: i64) -> None:
        """Give a search this much work. Its tables count as memory until it is dismissed."""
        if search not in self.searches:
            self.searches.append(search)
        until = self.meter.work + work
        self._weigh()
        while self.meter.work < until and not search.is_finished():
            search.run(min(until - self.meter.work, _WORK_BETWEEN_WEIGHINGS))
            if not search.is_finished():
                self._weigh()

    def dismiss(self, search: Search) -> None:
        self.searches.remove(search)

    def size_in_bytes(self) -> i64:
        size = self.terrain.size_in_bytes()
        size += self.forward.size_in_bytes() + self.backward.size_in_bytes()
        for search in self.searches:
            size += search.size_in_bytes()
        return size

    def _weigh(self) -> None:
        size = self.size_in_bytes()
        self.meter.peak_bytes = max(self.meter.peak_bytes, min(size, self.meter.max_bytes))
        while size > self.meter.max_bytes and self._shed():
            size = self.size_in_bytes()
        self.meter.hold(size)

    def _shed(self) -> bool:
        """Caches go first, if that is worth it; then whatever a search can spare."""
        worthwhile = self.meter.max_bytes >> 4
        for bench in (self.forward, self.backward):
            if bench.deadlocks.cache_bytes() > worthwhile:
                bench.deadlocks.clear_caches()
                return True
        return any(search.shed() for search in self.searches)
