"""One search that heads straight for the far end."""

from collections.abc import Callable
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.guidance.guide import Guide
from batch.sokoban.solver.searches.feature_space import FeatureSearch
from batch.sokoban.solver.searches.graph import Graph
from batch.sokoban.solver.searches.search import Search
from batch.sokoban.solver.workbench import Workbench


class Direct(Search):
    def __init__(
        self, bench: Workbench, graph: Graph, chasing: Callable[[Workbench, vec[i64]], Guide]
    ) -> None:
        self.bench: Final = bench
        self.graph: Final = graph
        self.chasing: Final = chasing
        self.search: FeatureSearch | None = None

    def run(self, work: i64) -> None:
        if self.search is None:
            guide = self.chasing(self.bench, self.bench.course.targets)
            self.search = FeatureSearch(self.graph, guide)
        self.search.run(work)

    def is_finished(self) -> bool:
        return self.search is not None and self.search.is_finished()

    def size_in_bytes(self) -> i64:
        return 0 if self.search is None else self.search.size_in_bytes()
