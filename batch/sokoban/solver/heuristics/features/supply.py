"""A box on a target is progress only if the other targets can still be supplied.

########
#@$ * .#      The placed box stands between the other box and the last goal. One of two is home,
########      but the other is stranded unless the first moves again.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, copied
from batch.sokoban.solver.containers.bipartite import BipartiteMatching
from batch.sokoban.solver.heuristics.features.feature import Feature
from batch.sokoban.solver.heuristics.reachability import Reachability
from batch.sokoban.solver.model.board import FREE, WALL, flood
from batch.sokoban.solver.model.push_graph import PushGraph
from batch.sokoban.solver.model.regions import REACHED
from batch.sokoban.solver.successors.search_context import SearchContext

_SLOTS: Final = 64
_IF_START_IS_CUT_OFF: Final = 2  # a backward search must also bring the player home


class WalledBoard:
    """The board with the placed boxes as walls."""

    def __init__(self, context: SearchContext, placed: vec[i64], key: i64) -> None:
        self.key: Final = key
        self.grid: Final = copied(context.board.grid)
        for box in placed:
            self.grid[box] = WALL
        unfilled = vec[i64]([at for at in context.direction.targets if self.grid[at] == FREE])
        graph = PushGraph(context.board, self.grid, context.budget)
        self.reachability: Final = Reachability(graph, unfilled, context.direction.pulling)
        self.walked = self.grid

    def walk_from(self, player: i64) -> vec[i64]:
        """The grid with REACHED wherever the player can go if the other boxes give way."""
        if self.walked[player] != REACHED:
            graph = self.reachability.graph
            self.walked = copied(self.grid)
            graph.budget.spend(4 * len(flood(self.walked, player, graph.board.steps, REACHED)))
        return self.walked


class StrandedBoxes(Feature):
    """The boxes that cannot each get to a free target while the placed ones stay."""

    def __init__(self, context: SearchContext) -> None:
        super().__init__(context)
        self.cache: Final[dict[int, WalledBoard]] = {}
        self.matching: Final = BipartiteMatching(len(context.direction.targets))

    def measure(self) -> i64:
        direction = self.context.direction
        walled = self._walled_board()
        walked = walled.walk_from(self.position.player)
        stranded: i64 = 0
        if direction.pulling and walked[direction.board.player] != REACHED:
            stranded += _IF_START_IS_CUT_OFF
        rows: i64 = 0
        for box in self.position.box_squares():
            if walked[box] == REACHED:
                self._fill_row(rows, box, walled.reachability)
                rows += 1
            elif not direction.is_target[box]:
                stranded += 1
        words = walled.reachability.word_count
        stranded += self.matching.unmatched(rows, words)
        self.budget.spend(self.matching.work + 8 * rows * words + 2 * self.position.count)
        return stranded

    def size_in_bytes(self) -> i64:
        graph = self.context.direction.graph
        return 8 * len(self.after) + len(self.cache) * graph.size_in_bytes()

    def _walled_board(self) -> WalledBoard:
        placed = vec[i64]()
        key: i64 = 0
        for box in self.position.box_squares():
            if self.context.direction.is_target[box]:
                placed = append(placed, box)
                key ^= self.context.board.box_keys[box]
        walled = self.cache.get(key % _SLOTS)
        if walled is None or walled.key != key:
            walled = self.cache[key % _SLOTS] = WalledBoard(self.context, placed, key)
        return walled

    def _fill_row(self, row: i64, box: i64, table: Reachability) -> None:
        """The targets of a box, from the sides that the player is on, or else from any."""
        words = table.word_count
        rows = self.matching.rows
        for word in range(words):
            rows[row * words + word] = 0
        sides: i64 = 0
        for side in range(i64(4)):
            if self.context.regions.labels[box + self.context.board.steps[side]] == REACHED:
                sides |= 1 << side
        for side in range(i64(4)):
            vertex = table.graph.vertices[4 * box + side]
            if vertex != NONE and (not sides or sides >> side & 1):
                for word in range(words):
                    rows[row * words + word] |= table.sets[table.set_of(vertex) + word]
