"""What makes one solution shorter than another: one count, with the other to break ties."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.walks import to_lurd

_FIRST: Final = 1 << 28  # more than any count


class Objective:
    def __init__(self, name: str) -> None:
        self.name: Final = name
        self.counts_moves: Final = name == "moves"
        # A push is also a move.
        self.step_cost: Final[i64] = _FIRST if self.counts_moves else 1
        self.push_cost: Final[i64] = _FIRST + 1

    def cost(self, pushes: i64, steps_walked: i64) -> i64:
        return pushes * self.push_cost + steps_walked * self.step_cost

    def cost_of(self, board: Board, pushes: vec[i64]) -> i64:
        return self.cost(len(pushes), len(to_lurd(board, pushes)) - len(pushes))


def first_count(cost: i64) -> i64:
    """The pushes or the moves in a cost, whichever come first."""
    return cost // _FIRST


PUSHES: Final = Objective("pushes")
MOVES: Final = Objective("moves")
