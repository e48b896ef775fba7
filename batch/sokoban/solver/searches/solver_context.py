"""What the searches of one level share. It runs them, and keeps them within the memory limit."""

from typing import Final

from mypy_extensions import i64

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.push_graph import PushGraph
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.successors.search_context import SearchContext

UNTIL_FINISHED: Final = 1 << 60
_WORK_BETWEEN_MEMORY_CHECKS: Final = 200_000


class SolverContext:
    def __init__(self, board: Board, budget: Budget) -> None:
        self.board: Final = board
        self.budget: Final = budget
        self.graph: Final = PushGraph(board, board.grid, budget)
        self.forward: Final = SearchContext(SearchDirection(self.graph, False))
        self.backward: Final = SearchContext(SearchDirection(self.graph, True))
        self.searches: Final[list[Search]] = []  # those whose tables count

    def context(self, pulling: bool) -> SearchContext:
        return self.backward if pulling else self.forward

    def run(self, search: Search, work: i64) -> None:
        """Give a search this much work. Its tables count as memory until it is removed."""
        if search not in self.searches:
            self.searches.append(search)
        until = self.budget.work + work
        self._check_memory()
        while self.budget.work < until and not search.is_finished():
            search.run(min(until - self.budget.work, _WORK_BETWEEN_MEMORY_CHECKS))
            if not search.is_finished():
                self._check_memory()

    def remove(self, search: Search) -> None:
        self.searches.remove(search)

    def size_in_bytes(self) -> i64:
        size = self.graph.size_in_bytes()
        size += self.forward.size_in_bytes() + self.backward.size_in_bytes()
        for search in self.searches:
            size += search.size_in_bytes()
        return size

    def _check_memory(self) -> None:
        size = self.size_in_bytes()
        self.budget.peak_bytes = max(self.budget.peak_bytes, min(size, self.budget.max_bytes))
        while size > self.budget.max_bytes and self._free_memory():
            size = self.size_in_bytes()
        self.budget.check_memory(size)

    def _free_memory(self) -> bool:
        """Caches go first, if that is worth it; then whatever a search can spare."""
        worthwhile = self.budget.max_bytes >> 4
        for context in (self.forward, self.backward):
            if context.deadlocks.cache_bytes() > worthwhile:
                context.deadlocks.clear_caches()
                return True
        return any(search.free_memory() for search in self.searches)
