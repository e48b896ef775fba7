"""A solution, played from the start or undone from the goals, with what happens at each time.

The time is the number of pushes or pulls made. A run is consecutive ones of the same box.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, WORD_BITS, filled, lowest_bit
from batch.sokoban.solver.model.direction import SearchDirection
from batch.sokoban.solver.model.move import as_pushes, destination_of, origin_of, play
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.model.walks import Walks, player_square_for


class Timeline:
    def __init__(self, direction: SearchDirection, pushes: vec[i64]) -> None:
        board = direction.board
        self.board: Final = board
        self.budget: Final = direction.budget
        # Undoing a sequence turns pushes into pulls just as it does pulls into pushes.
        self.moves: Final = as_pushes(pushes) if direction.pulling else pushes
        self.end: Final[i64] = len(pushes)
        # By time:
        self.words = vec[i64]()  # the packed boxes
        self.hashes = vec[i64]()
        self.players = vec[i64]()
        self.steps_walked = filled(1, 0)
        # By square, the times when it matters to the next move whether a box is there.
        self.uses: Final = vec[vec[i64]]([vec[i64]()] * board.size)
        self.uses_past: Final = filled(board.size, 0)
        self.use_count: i64 = 0
        self.from_player: Final = Walks(board)
        self.from_move: Final = Walks(board)

        position = Position(board)
        first = player_square_for(board, self.moves[0]) if direction.pulling else board.player
        position.set_up(direction.sources, first)
        self._record(position)
        for time in range(self.end):
            move = self.moves[time]
            steps = self._use_walk(position, player_square_for(board, move), time)
            self.steps_walked = append(self.steps_walked, self.steps_walked[time] + steps)
            play(position, move)
            self._record(position)
            for square in (origin_of(move), destination_of(move), position.player):
                self._use(square, time)
            self.budget.spend(60 + board.word_count)

    def _record(self, position: Position) -> None:
        self.words = extend(self.words, position.words)
        self.hashes = append(self.hashes, position.hash)
        self.players = append(self.players, position.player)

    def _use_walk(self, position: Position, goal: i64, time: i64) -> i64:
        """A walk uses the squares of all its shortest ways, and the boxes that bar shorter ones."""
        player = position.player
        if player == goal:
            self._use(goal, time)
            return 0
        there, back = self.from_player, self.from_move
        there.explore(position, goal)
        position.player = goal
        back.explore(position, player)
        steps = there.lengths[goal]
        for square in there.squares[: there.count]:
            if back.reaches(square) and there.lengths[square] + back.lengths[square] == steps:
                self._use(square, time)
        for box in position.box_squares():
            if self._steps_onto(there, box) + self._steps_onto(back, box) < steps:
                self._use(box, time)
        self.budget.spend(5 * there.count + 3 * back.count + 8 * position.count)
        return steps

    def _steps_onto(self, walks: Walks, box: i64) -> i64:
        fewest: i64 = INFINITE
        for step in self.board.steps:
            if walks.reaches(box + step):
                fewest = min(fewest, walks.lengths[box + step] + 1)
        return fewest

    def _use(self, square: i64, time: i64) -> None:
        self.uses[square] = append(self.uses[square], time)
        self.use_count += 1

    def steps_before(self, time: i64) -> i64:
        """The length of the walk to the move that is made at this time."""
        return self.steps_walked[time + 1] - self.steps_walked[time]

    def is_within_run(self, time: i64) -> bool:
        moves = self.moves
        return 0 < time < self.end and origin_of(moves[time]) == destination_of(moves[time - 1])

    def next_use(self, position: Position, now: i64) -> i64:
        """The first later time at which a square matters where this position differs from the
        solution's. Until then it can make the same moves. `now` must never fall."""
        board = self.board
        first = self.end
        for word in range(board.word_count):
            differing = position.words[word] ^ self.words[now * board.word_count + word]
            while differing:
                square = board.floor[word * WORD_BITS + lowest_bit(differing)]
                differing &= differing - 1
                uses = self.uses[square]
                past = self.uses_past[square]
                while past < len(uses) and uses[past] <= now:
                    past += 1
                self.uses_past[square] = past
                if past < len(uses):
                    first = min(first, uses[past])
        return first

    def size_in_bytes(self) -> i64:
        return 8 * (len(self.words) + 4 * self.end + self.use_count + 9 * self.board.size)
