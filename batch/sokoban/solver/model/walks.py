"""Turns a list of single pushes into LURD, with a shortest walk before each."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, copied, filled
from batch.sokoban.solver.model.board import FREE, LETTERS, Board
from batch.sokoban.solver.model.move import origin_of, play, side_of
from batch.sokoban.solver.model.position import Position


class Walks:
    """Shortest walks from the player. `lengths` holds only for `squares[:count]`."""

    def __init__(self, board: Board) -> None:
        self.board: Final = board
        self.lengths: Final = filled(board.size, 0)
        self.squares: Final = filled(len(board.floor), 0)
        self.count: i64 = 0
        self.unvisited = copied(board.grid)

    def explore(self, position: Position, until: i64 = NONE) -> None:
        self.unvisited = copied(position.grid)
        unvisited = self.unvisited
        lengths = self.lengths
        squares = self.squares
        steps = self.board.steps
        squares[0] = position.player
        lengths[position.player] = 0
        unvisited[position.player] = NONE
        head: i64 = 0
        end: i64 = 1
        while head < end and squares[head] != until:
            square = squares[head]
            head += 1
            for side in range(i64(4)):
                neighbour = square + steps[side]
                if unvisited[neighbour] == FREE:
                    unvisited[neighbour] = NONE
                    lengths[neighbour] = lengths[square] + 1
                    squares[end] = neighbour
                    end += 1
        self.count = end

    def reaches(self, square: i64) -> bool:
        return self.unvisited[square] == NONE

    def letters_to(self, square: i64) -> list[str]:
        letters: list[str] = []
        while self.lengths[square]:
            for side in range(i64(4)):
                before = square - self.board.steps[side]
                if self.reaches(before) and self.lengths[before] == self.lengths[square] - 1:
                    letters.append(LETTERS[side])
                    square = before
                    break
        letters.reverse()
        return letters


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
