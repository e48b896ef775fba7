"""Turns a list of single pushes into LURD, with a shortest walk before each."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import INFINITE, NONE, copied, filled
from batch.sokoban.solver.model.board import FREE, LETTERS, Board
from batch.sokoban.solver.model.move import origin_of, pack_move, play, side_of
from batch.sokoban.solver.model.position import Position


class Walks:
    """Shortest walks from the player. `lengths` holds only for `squares[:count]`."""

    def __init__(self, board: Board) -> None:
        self.board: Final = board
        self.lengths: Final = filled(board.size, 0)
        self.squares: Final = filled(len(board.floor), 0)
        self.count: i64 = 0
        self.letter_of: Final = {board.steps[side]: LETTERS[side] for side in range(4)}
        self.unvisited = copied(board.grid)

    def explore(self, position: Position, until: i64 = NONE, most_steps: i64 = INFINITE) -> None:
        self.unvisited = copied(position.grid)
        squares = self.squares
        width = self.board.width
        head: i64 = 0
        end = self._step_to(position.player, 0, 0)
        while head < end and (square := squares[head]) != until:
            head += 1
            length = self.lengths[square] + 1
            if length > most_steps:
                break
            end = self._step_to(square - width, length, end)
            end = self._step_to(square + 1, length, end)
            end = self._step_to(square + width, length, end)
            end = self._step_to(square - 1, length, end)
        self.count = end

    def _step_to(self, square: i64, length: i64, count: i64) -> i64:
        if self.unvisited[square] != FREE:
            return count
        self.unvisited[square] = NONE
        self.lengths[square] = length
        self.squares[count] = square
        return count + 1

    def reaches(self, square: i64) -> bool:
        return self.unvisited[square] == NONE

    def squares_to(self, square: i64) -> vec[i64]:
        """A shortest walk, from the player's square to this one."""
        squares = filled(self.lengths[square] + 1, square)
        while length := self.lengths[square]:
            for step in self.board.steps:
                if self.reaches(square - step) and self.lengths[square - step] == length - 1:
                    square -= step
                    break
            squares[length - 1] = square
        return squares

    def letters_to(self, square: i64) -> list[str]:
        squares = self.squares_to(square)
        return [self.letter_of[squares[at] - squares[at - 1]] for at in range(1, len(squares))]


def player_square_for(board: Board, push: i64) -> i64:
    """Where the player stands to make a push."""
    return origin_of(push) + board.steps[side_of(push)]


def to_lurd(board: Board, pushes: vec[i64]) -> str:
    position = Position(board)
    position.set_up(board.boxes, board.player)
    walks = Walks(board)
    letters: list[str] = []
    for push in pushes:
        push_from = player_square_for(board, push)
        if push_from != position.player:
            walks.explore(position, push_from)
            if not walks.reaches(push_from):
                raise ValueError("the solver made a push that the player cannot reach")
            letters.extend(walks.letters_to(push_from))
        letters.append("URDL"[side_of(push) ^ 2])
        play(position, push)
    return "".join(letters)


def from_lurd(board: Board, lurd: str) -> vec[i64]:
    """The pushes of legal moves, which are those in upper case."""
    pushes = vec[i64]()
    player = board.player
    for letter in lurd:
        heading: i64 = LETTERS.index(letter.lower())
        player += board.steps[heading]
        if letter.isupper():
            pushes = append(pushes, pack_move(player, player + board.steps[heading], heading ^ 2))
    return pushes
