"""The order in which to fill the goals, with the squares where boxes must wait on the way."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, filled, reversed_copy
from batch.sokoban.solver.model.move import VANISHES, destination_of, origin_of, play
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
        self.final_step: Final = filled(backward.board.size, INFINITE)  # that fills it for good
        for step in range(len(squares)):
            self.first_step[squares[step]] = min(self.first_step[squares[step]], step)
            if squares[step] not in origins[step + 1 :]:
                self.final_step[squares[step]] = step
