"""The graph of the pushes that a box can make when it is alone on the board.

A vertex is a square together with the sides of it that the player can walk between while the box
stands there. Most squares are one vertex; a square in a corridor with no way round is two.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.containers.arrays import INFINITE, NONE, copied, filled
from batch.sokoban.solver.model.board import FREE, WALL, Board, flood
from batch.sokoban.solver.model.islands import Islands, WallIslands
from batch.sokoban.solver.model.position import Position


class PushGraph:
    """`grid` may have more walls than the board: boxes that will not move again."""

    def __init__(self, board: Board, grid: vec[i64], budget: Budget) -> None:
        self.board: Final = board
        self.grid: Final = grid
        self.budget: Final = budget
        self.walls: Final = WallIslands(board, grid)
        self.vertices: Final = filled(4 * board.size, NONE)  # by 4 * square + side
        self.first_vertex: Final = filled(board.size + 1, 0)  # a square's vertices are consecutive
        self.square_of = vec[i64]()
        self._number_vertices()
        self.count: Final = len(self.square_of)
        # Where one push or pull with the player on a side takes a box: by 4 * vertex + side.
        self.pushed_to: Final = filled(4 * self.count, NONE)
        self.pulled_to: Final = filled(4 * self.count, NONE)
        self._link_vertices()
        self.queue: Final = filled(self.count, 0)
        self.vertex_by_player: Final = vec[vec[i64]]([vec[i64]()] * board.size)
        self.player_maps: i64 = 0
        budget.spend(board.size + 60 * len(board.floor))

    def _number_vertices(self) -> None:
        islands = Islands(Position(self.board), self.walls, self.budget)
        for square in range(self.board.size):
            if self.grid[square] == FREE:
                for side in range(i64(4)):
                    is_open = self.grid[square + self.board.steps[side]] == FREE
                    if is_open and self.vertices[4 * square + side] == NONE:
                        joined = islands.sides_joined(square, side)
                        for other in range(i64(4)):
                            if joined >> other & 1:
                                self.vertices[4 * square + other] = len(self.square_of)
                        self.square_of = append(self.square_of, square)
            self.first_vertex[square + 1] = len(self.square_of)

    def _link_vertices(self) -> None:
        for square in self.board.floor:
            for side in range(i64(4)):
                vertex = self.vertices[4 * square + side]
                ahead = square - self.board.steps[side]
                if vertex != NONE and self.grid[ahead] == FREE:
                    self.pushed_to[4 * vertex + side] = self.vertices[4 * ahead + side]
                    self.pulled_to[4 * self.vertices[4 * ahead + side] + side] = vertex

    def distances_from(self, squares: vec[i64], pulling: bool, barred: i64 = NONE) -> vec[i64]:
        """The fewest pushes or pulls that bring a box from one of `squares` to each vertex.

        Pulls from the goals equal pushes to them. Neither box nor player uses `barred`.
        """
        links = self.pulled_to if pulling else self.pushed_to
        distances = filled(self.count, INFINITE)
        queue = self.queue
        end: i64 = 0
        for square in squares:
            for vertex in range(self.first_vertex[square], self.first_vertex[square + 1]):
                if square != barred and distances[vertex]:
                    distances[vertex] = 0
                    queue[end] = vertex
                    end += 1
        head: i64 = 0
        while head < end:
            vertex = queue[head]
            head += 1
            for side in range(i64(4)):
                reached = links[4 * vertex + side]
                if reached == NONE or distances[reached] != INFINITE:
                    continue
                if barred == NONE or not self._uses(barred, vertex, reached, side):
                    distances[reached] = distances[vertex] + 1
                    queue[end] = reached
                    end += 1
        self.budget.spend(20 + (self.count >> 2) + 4 * end)
        return distances

    def _uses(self, square: i64, vertex: i64, reached: i64, side: i64) -> bool:
        behind = square - self.board.steps[side]
        destination = self.square_of[reached]
        return destination in (square, behind) or self.square_of[vertex] == behind

    def nearest(self, squares: vec[i64], pulling: bool, barred: i64 = NONE) -> vec[i64]:
        """`distances_from` by square: the lowest distance among its vertices."""
        distances = self.distances_from(squares, pulling, barred)
        nearest = filled(self.board.size, INFINITE)
        for vertex in range(self.count):
            square = self.square_of[vertex]
            nearest[square] = min(nearest[square], distances[vertex])
        return nearest

    def vertex_of(self, box: i64, player: i64) -> i64:
        """The vertex that a box is on, wherever the player stands."""
        first = self.first_vertex[box]
        if self.first_vertex[box + 1] == first + 1:
            return first
        if not len(self.vertex_by_player[box]):
            self.vertex_by_player[box] = self._vertices_by_player(box)
        return self.vertex_by_player[box][player]

    def _vertices_by_player(self, box: i64) -> vec[i64]:
        by_player = filled(self.board.size, self.first_vertex[box])
        grid = copied(self.grid)
        grid[box] = WALL
        self.player_maps += 1
        self.budget.spend(4)
        for side in range(i64(4)):
            if grid[box + self.board.steps[side]] == FREE:
                region = flood(grid, box + self.board.steps[side], self.board.steps, WALL)
                for square in region:
                    by_player[square] = self.vertices[4 * box + side]
                self.budget.spend(4 * len(region))
        return by_player

    def size_in_bytes(self) -> i64:
        return 8 * ((14 + self.player_maps) * self.board.size + 10 * self.count)
