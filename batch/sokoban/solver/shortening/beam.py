"""Which positions one pass of the vicinity search keeps: how many, and in what order."""

from random import Random
from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import filled
from batch.sokoban.solver.heuristics.potentials import DualPotentials
from batch.sokoban.solver.model.move import destination_of, origin_of
from batch.sokoban.solver.model.walks import player_square_for
from batch.sokoban.solver.shortening.timeline import Timeline

_WIDTH_WITHOUT_STRAYS: Final = 50  # the solution's own boxes, with the player in any place
_NOISE: Final = 24.0  # the most that is added to a square's rank, so that passes differ
_CHANCE_OF_A_PAUSE: Final = 0.05


class Weights:
    """A position's rank is its pushes, its steps and its boxes' potentials, each weighted."""

    def __init__(self, push: i64, step: i64, potential: i64, one_stray_until: i64) -> None:
        self.push: Final = push
        self.step: Final = step
        self.potential: Final = potential
        self.one_stray_until: Final = one_stray_until  # the width from which there may be more


# A pass takes any of its list. Small weights leave more to the noise, and where the potential
# outweighs the push, progress earns a little. Variety gains more than any one setting does.
FOR_PUSHES: Final = [
    Weights(64, 2, 64, 0),
    Weights(64, 1, 64, 0),
    Weights(64, 0, 64, 0),
    Weights(16, 0, 16, 0),
    Weights(256, 0, 256, 0),
]
FOR_MOVES: Final = [
    Weights(16, 16, 20, 30),
    Weights(16, 16, 24, 100),
    Weights(16, 16, 32, 100),
    Weights(8, 8, 8, 100),
    Weights(4, 4, 7, 30),
]
FOR_TIES: Final = [Weights(128, 16, 136, 0)]


class Beam:
    """At each time it keeps `widths[n]` positions with n strays, those of the lowest rank."""

    def __init__(
        self,
        timeline: Timeline,
        potentials: DualPotentials,
        width: i64,
        weights: Weights,
        random: Random,
    ) -> None:
        board = timeline.board
        self.timeline: Final = timeline
        self.widths: Final = _widths(width, weights)
        self.weights: Final = weights
        self.square_ranks: Final = filled(board.size, 0)
        self.rows: Final = filled(board.size, 0)
        self.columns: Final = filled(board.size, 0)
        for square in board.floor:
            noise = int(random.random() * _NOISE)
            self.square_ranks[square] = weights.potential * potentials.lowest_on(square) + noise
            self.rows[square] = square // board.width
            self.columns[square] = square % board.width
        self.ranks: Final = filled(timeline.end + 1, 0)  # the solution's own, by time
        for time in range(timeline.end):
            gained = self.rank_of(timeline.moves[time], timeline.steps_before(time))
            self.ranks[time + 1] = self.ranks[time] + gained
        # By time, the next one at which even a stray that is in nobody's way may move.
        self.pauses: Final = filled(timeline.end, timeline.end)
        for time in range(timeline.end - 1, 0, -1):
            is_pause = not timeline.is_within_run(time) and random.random() < _CHANCE_OF_A_PAUSE
            self.pauses[time - 1] = time if is_pause else self.pauses[time]
        timeline.budget.spend(20 * (len(board.floor) + timeline.end))

    def rank_of(self, move: i64, steps: i64) -> i64:
        """What a walk and a move add to a rank."""
        progress = self.square_ranks[origin_of(move)] - self.square_ranks[destination_of(move)]
        return self.weights.push + self.weights.step * steps - progress

    def rank_of_return(self, player: i64, time: i64) -> i64:
        """For the least walk to the solution's next move."""
        timeline = self.timeline
        if time == timeline.end:
            return 0
        square = player_square_for(timeline.board, timeline.moves[time])
        rows = self.rows[square] - self.rows[player]
        columns = self.columns[square] - self.columns[player]
        return self.weights.step * (max(rows, -rows) + max(columns, -columns))


def _widths(width: i64, weights: Weights) -> vec[i64]:
    """Most gains need one stray, so each further one gets half the room."""
    spare = width - weights.one_stray_until
    widths = [_WIDTH_WITHOUT_STRAYS, width, spare // 2, spare // 4]
    return vec[i64]([width for width in widths if width > 0])
