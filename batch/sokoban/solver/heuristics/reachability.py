"""Which targets a lone box can be brought to from each vertex, as sets of bits."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, WORD_BITS, bit, filled
from batch.sokoban.solver.model.push_graph import PushGraph


class Reachability:
    """Vertices between which a box can go both ways form a group, and share one set."""

    def __init__(self, graph: PushGraph, targets: vec[i64], pulling: bool) -> None:
        self.graph: Final = graph
        self.links: Final = graph.pulled_to if pulling else graph.pushed_to
        self.word_count: Final[i64] = len(targets) // WORD_BITS + 1
        self.group_of: Final = filled(graph.count, NONE)
        self.one_way = vec[i64]()  # the other moves: from, to, from, to...
        groups: i64 = 0
        for vertex in range(graph.count):
            if self.group_of[vertex] == NONE:
                self._label(vertex, groups)
                groups += 1
        self.sets: Final = filled(groups * self.word_count, 0)
        for index in range(len(targets)):
            target = targets[index]
            for vertex in range(graph.first_vertex[target], graph.first_vertex[target + 1]):
                self.sets[self.set_of(vertex) + index // WORD_BITS] |= bit(index % WORD_BITS)
        graph.budget.spend(6 * graph.count)
        backwards = True
        while self._spread(backwards):
            backwards = not backwards

    def set_of(self, vertex: i64) -> i64:
        """Where its first word is in `sets`."""
        return self.group_of[vertex] * self.word_count

    def _label(self, seed: i64, group: i64) -> None:
        links = self.links
        queue = self.graph.queue
        queue[0] = seed
        self.group_of[seed] = group
        head: i64 = 0
        end: i64 = 1
        while head < end:
            vertex = queue[head]
            head += 1
            for side in range(i64(4)):
                reached = links[4 * vertex + side]
                if reached == NONE or self.group_of[reached] == group:
                    continue
                if links[4 * reached + (side ^ 2)] == vertex:
                    self.group_of[reached] = group
                    queue[end] = reached
                    end += 1
                else:
                    self.one_way = append(append(self.one_way, vertex), reached)

    def _spread(self, backwards: bool) -> bool:
        """Add each set to those that lead to it. True if any grew."""
        one_way = self.one_way
        sets = self.sets
        gained: i64 = 0
        for turn in range(0, len(one_way), 2):
            index = len(one_way) - 2 - turn if backwards else turn
            before = self.set_of(one_way[index])
            after = self.set_of(one_way[index + 1])
            for word in range(self.word_count):
                gained |= sets[after + word] & ~sets[before + word]
                sets[before + word] |= sets[after + word]
        self.graph.budget.spend(len(one_way) * self.word_count >> 1)
        return gained != 0
