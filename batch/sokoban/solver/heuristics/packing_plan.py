"""The order in which to fill the goals, with the squares where boxes must wait on the way."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, copied, filled, reversed_copy
from batch.sokoban.solver.model.board import FREE, WALL
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.move import VANISHES, destination_of, origin_of, play
from batch.sokoban.solver.model.push_graph import PushGraph
from batch.sokoban.solver.successors.search_context import SearchContext


class PackingPlan:
    """Step k brings a box to `squares[k]`, from `origins[k]` or, if that is NONE, from anywhere.

    The first `unordered` steps may be taken in any order.
    """

    def __init__(self, backward: SearchContext, pulls: vec[i64]) -> None:
        """Reverse the pulls that a backward search made from the context's position."""
        self.backward: Final = backward
        self.last_player: Final = backward.position.player
        self.pulls: Final = pulls
        for pull in pulls:
            play(backward.position, pull)
        squares = backward.position.box_squares()
        self.unordered: Final = len(squares)
        origins = filled(len(squares), NONE)
        for pull in reversed_copy(pulls):
            origin = i64(NONE) if pull & VANISHES else destination_of(pull)
            if len(squares) > self.unordered and origin == squares[len(squares) - 1]:
                squares[len(squares) - 1] = origin_of(pull)
            else:
                squares = append(squares, origin_of(pull))
                origins = append(origins, origin)
        self.squares: Final = squares
        self.origins: Final = origins
        self.first_step: Final = filled(backward.board.size, INFINITE)  # that fills each square
        for step in range(len(squares)):
            self.first_step[squares[step]] = min(self.first_step[squares[step]], step)

    def last_usable_stage(self, direction: SearchDirection) -> vec[i64]:
        """For each square, the last number of steps done at which a box there is still of use.

        Boxes placed for good are walls by then, and it must be able to reach a later step.
        """
        board = direction.board
        grid = copied(board.grid)
        last = filled(board.size, NONE)
        for done in range(len(self.squares)):
            if done and self.is_final(done - 1):
                grid[self.squares[done - 1]] = WALL
            if done < self.unordered:
                continue
            graph = PushGraph(board, grid, direction.budget)
            wanted = vec[i64]()
            for step in range(done, len(self.squares)):
                if self.origins[step] == NONE:
                    wanted = append(wanted, self.squares[step])
            if not len(wanted):
                break
            nearest = graph.nearest(wanted, not direction.pulling)
            for square in board.floor:
                if grid[square] == FREE and nearest[square] != INFINITE:
                    last[square] = done
            for square in board.floor:
                if last[square] == done and len(wanted) == 1:
                    last[square] = INFINITE
        for square in self.squares:
            last[square] = INFINITE
        return last

    def is_final(self, step: i64) -> bool:
        """Whether the box that this step places stays there."""
        return self.squares[step] not in self.origins[step + 1 :]
