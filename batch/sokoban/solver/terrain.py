"""The board as a lone box sees it.

A spot is a square together with the sides of it that the player can walk between while the box
stands there. Most squares are one spot; a square in a corridor with no way round is two.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.board import FREE, WALL, Board
from batch.sokoban.solver.meter import Meter
from batch.sokoban.solver.moves.islands import Islands, WallIslands
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, copied, filled


class Terrain:
    """`cells` may have more walls than the board: boxes that will not move again."""

    def __init__(self, board: Board, cells: vec[i64], meter: Meter) -> None:
        self.board: Final = board
        self.cells: Final = cells
        self.meter: Final = meter
        self.walls: Final = WallIslands(board, cells)
        self.spots: Final = filled(4 * board.size, NONE)  # by 4 * square + side
        self.first_spot: Final = filled(board.size + 1, 0)  # a square's spots are consecutive
        self.square_of = vec[i64]()
        self._number_spots()
        self.count: Final = len(self.square_of)
        # Where one push or pull with the player on a side takes a box: by 4 * spot + side.
        self.pushed_to: Final = filled(4 * self.count, NONE)
        self.pulled_to: Final = filled(4 * self.count, NONE)
        self._link_spots()
        self.queue: Final = filled(self.count, 0)
        self.spot_seen_from: Final = vec[vec[i64]]([vec[i64]()] * board.size)
        self.views: i64 = 0
        meter.spend(board.size + 60 * len(board.floor))

    def _number_spots(self) -> None:
        islands = Islands(self.board, self.walls, self.meter)
        for square in range(self.board.size):
            if self.cells[square] == FREE:
                for side in range(i64(4)):
                    is_open = self.cells[square + self.board.steps[side]] == FREE
                    if is_open and self.spots[4 * square + side] == NONE:
                        joined = islands.sides_joined(square, side)
                        for other in range(i64(4)):
                            if joined >> other & 1:
                                self.spots[4 * square + other] = len(self.square_of)
                        self.square_of = append(self.square_of, square)
            self.first_spot[square + 1] = len(self.square_of)

    def _link_spots(self) -> None:
        for square in self.board.floor:
            for side in range(i64(4)):
                spot = self.spots[4 * square + side]
                ahead = square - self.board.steps[side]
                if spot != NONE and self.cells[ahead] == FREE:
                    self.pushed_to[4 * spot + side] = self.spots[4 * ahead + side]
                    self.pulled_to[4 * self.spots[4 * ahead + side] + side] = spot

    def spread(self, squares: vec[i64], pulling: bool, barred: i64 = NONE) -> vec[i64]:
        """For each spot, the fewest pushes or pulls that bring a box there from one of `squares`.

        Pulls from the goals so give the pushes to them. Neither box nor player uses `barred`.
        """
        links = self.pulled_to if pulling else self.pushed_to
        distances = filled(self.count, INFINITE)
        queue = self.queue
        end: i64 = 0
        for square in squares:
            for spot in range(self.first_spot[square], self.first_spot[square + 1]):
                if square != barred and distances[spot]:
                    distances[spot] = 0
                    queue[end] = spot
                    end += 1
        head: i64 = 0
        while head < end:
            spot = queue[head]
            head += 1
            for side in range(i64(4)):
                reached = links[4 * spot + side]
                if reached == NONE or distances[reached] != INFINITE:
                    continue
                if barred == NONE or not self._uses(barred, spot, reached, side):
                    distances[reached] = distances[spot] + 1
                    queue[end] = reached
                    end += 1
        self.meter.spend(20 + (self.count >> 2) + 4 * end)
        return distances

    def _uses(self, square: i64, spot: i64, reached: i64, side: i64) -> bool:
        behind = square - self.board.steps[side]
        destination = self.square_of[reached]
        return destination in (square, behind) or self.square_of[spot] == behind

    def by_square(self, distances: vec[i64]) -> vec[i64]:
        """The lowest distance among each square's spots."""
        grid = filled(self.board.size, INFINITE)
        for spot in range(self.count):
            square = self.square_of[spot]
            grid[square] = min(grid[square], distances[spot])
        return grid

    def spot_of(self, box: i64, player: i64) -> i64:
        """The spot that a box is on, wherever the player stands."""
        first = self.first_spot[box]
        if self.first_spot[box + 1] == first + 1:
            return first
        if not len(self.spot_seen_from[box]):
            self.spot_seen_from[box] = self._view(box)
        return self.spot_seen_from[box][player]

    def _view(self, box: i64) -> vec[i64]:
        view = filled(self.board.size, self.first_spot[box])
        cells = copied(self.cells)
        cells[box] = WALL
        found = vec[i64]([box])
        visited: i64 = 0
        while visited < len(found):
            square = found[visited]
            for side in range(i64(4)):
                neighbour = square + self.board.steps[side]
                if cells[neighbour] == FREE:
                    cells[neighbour] = WALL
                    view[neighbour] = self.spots[4 * box + side] if square == box else view[square]
                    found = append(found, neighbour)
            visited += 1
        self.views += 1
        self.meter.spend(4 * len(found))
        return view

    def size_in_bytes(self) -> i64:
        return 8 * ((14 + self.views) * self.board.size + 10 * self.count)
