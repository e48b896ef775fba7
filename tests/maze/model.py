"""The generator's rules in plain Python with `random.Random`: slow, and apart from the core."""

from itertools import product
from random import Random

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]
GLYPH = "#...###", "#.....#", "###.###", "..#.#..", "..#.###"


class Model:
    def __init__(self, width, height, entry, seed):
        self.width, self.height, self.entry = width, height, entry
        self.random = Random(seed)
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.glyph = set()
        if width >= 9 and height >= 7:
            left, top = (width - 7) // 2, (height - 5) // 2
            squares = product(range(7), range(5))
            self.glyph = {(left + x, top + y) for x, y in squares if GLYPH[y][x] == "#"}
        self.free = set(self.cells) - self.glyph
        self.passages = set()
        self.refused = 0

    def walls(self):
        return bytes(
            sum(1 << side for side, other in enumerate(around(cell)) if not self.joins(cell, other))
            for cell in self.cells
        )

    def joins(self, cell, other):
        return frozenset((cell, other)) in self.passages

    def openable(self, cell):
        return [
            other for other in around(cell) if other in self.free and not self.joins(cell, other)
        ]

    def is_dead_end(self, cell):
        return sum(self.joins(cell, other) for other in around(cell)) == 1

    def real_dead_ends(self):
        return [cell for cell in self.cells if self.is_dead_end(cell) and self.openable(cell)]

    def loops(self):
        return len(self.passages) - len(self.free) + 1

    def carve(self):
        self.passages = set()
        stack, seen = [self.entry], {self.entry}
        while stack:
            if ways := [other for other in self.openable(stack[-1]) if other not in seen]:
                chosen = self.random.choice(ways)
                self.passages.add(frozenset((stack[-1], chosen)))
                seen.add(chosen)
                stack.append(chosen)
            else:
                stack.pop()

    def braid(self):
        """One attempt; whether the board is accepted."""
        for cell in self.shuffled(self.real_dead_ends()):
            if self.is_dead_end(cell):
                any(self.try_opening(cell, other) for other in self.shuffled(self.openable(cell)))
        closed = [
            (cell, other)
            for cell in self.cells
            for other in self.openable(cell)
            if cell in self.free and other > cell
        ]
        for cell, other in self.shuffled(closed):
            if self.loops() < 2:
                self.try_opening(cell, other)
        return len(self.real_dead_ends()) <= 2 and self.loops() >= 2

    def shuffled(self, items):
        self.random.shuffle(items)
        return items

    def try_opening(self, cell, other):
        self.passages.add(frozenset((cell, other)))
        nearby = product(range(cell[0] - 2, cell[0] + 1), range(cell[1] - 2, cell[1] + 1))
        if any(inner_walls(*corner, 3, 3) <= self.passages for corner in nearby):
            self.passages.remove(frozenset((cell, other)))
            self.refused += 1
            return False
        return True


def around(cell):
    return [(cell[0] + x, cell[1] + y) for x, y in STEPS]


def inner_walls(left, top, width, height):
    block = set(product(range(left, left + width), range(top, top + height)))
    return {frozenset((cell, other)) for cell in block for other in around(cell) if other in block}
