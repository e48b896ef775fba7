"""A level under consideration, with its proofs."""

from typing import NamedTuple, Self

from batch.sokoban.generator.designs import Design
from batch.sokoban.generator.rooms import Room, Squares, each_square, shift


class Score(NamedTuple):
    """How good a level is. The earlier fields count first."""

    nearness: float  # to the ranges: 1 is in them
    moving_boxes: int
    boxes_off_goals: int
    cost: int  # the fewest moves where those are asked for, else the fewest pushes


class Candidate(NamedTuple):
    """Each solution is proved to be a shortest by its measure, or else is empty."""

    design: Design
    boxes: Squares
    player: Squares
    pushes_solution: str
    moves_solution: str
    score: Score

    def trimmed(self) -> Self:
        """With wall wherever its solutions do not go. Less floor allows nothing shorter."""
        room, goals = self.design
        solutions = self.pushes_solution, self.moves_solution
        # A square that a box passes is one that the player enters next, or else a goal.
        floor = goals | walked(room, self.player, *solutions)
        return self._replace(design=Design(Room(room.width, room.height, floor), goals))

    def rows(self) -> tuple[str, ...]:
        """The whole rectangle, as XSB."""
        room, goals = self.design
        squares = ["#"] * (room.width * room.height)
        for square in each_square(room.floor):
            symbols = "@+" if square == self.player else "$*" if square & self.boxes else " ."
            squares[square.bit_length() - 1] = symbols[bool(square & goals)]
        text = "".join(squares)
        return tuple(text[left : left + room.width] for left in range(0, len(text), room.width))


def walked(room: Room, start: Squares, *solutions: str) -> Squares:
    """The squares that the player stands on in any of these solutions."""
    squares, steps = start, room.steps
    for solution in solutions:
        player = start
        for letter in solution.lower():
            player = shift(player, steps[letter])
            squares |= player
    return squares
