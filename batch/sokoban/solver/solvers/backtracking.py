"""The algorithm taught with this puzzle: depth-first over single moves, with no pruning."""

from typing import Final

from librt.vecs import append, pop, vec
from mypy_extensions import i64

from batch.sokoban.solver.budget import Budget
from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.model.board import BOX, FREE, LETTERS, WALL, Board
from batch.sokoban.solver.model.position import Position
from batch.sokoban.solver.model.transpositions import TranspositionTable
from batch.sokoban.solver.solvers.answer import Answer

MOVE_ORDER: Final = vec[i64]([0, 2, 3, 1])  # up, down, left, right
_PUSHED: Final = 4
_WORK_PER_MOVE: Final = 20


def backtrack(board: Board, budget: Budget, answer: Answer) -> None:
    position = Position(board)
    position.set_up(board.boxes, board.player)
    is_goal = board.marks(board.goals)
    visited = TranspositionTable(board)
    visited.add(position, position.player)
    budget.count_state()
    trail = vec[i64]()  # each move's place in MOVE_ORDER, plus _PUSHED for a push
    choice: i64 = 0
    solved = position.count_on(is_goal) == position.count
    while not solved:
        budget.spend(_WORK_PER_MOVE)
        if choice == len(MOVE_ORDER):
            if not len(trail):
                answer.detail = "every reachable position was tried"
                return
            trail, move = pop(trail)
            _take_back(position, move)
            choice = move % _PUSHED + 1
        elif (move := _try_move(position, choice)) == NONE:
            choice += 1
        elif visited.find(position, position.player) != NONE:
            _take_back(position, move)
            choice += 1
        else:
            budget.count_state()
            visited.add(position, position.player)
            trail = append(trail, move)
            budget.check_memory(visited.size_in_bytes() + 8 * len(trail))
            solved = move >= _PUSHED and position.count_on(is_goal) == position.count
            choice = 0
    answer.solution = "".join([_letter(move) for move in trail])


def _try_move(position: Position, choice: i64) -> i64:
    step = position.board.steps[MOVE_ORDER[choice]]
    ahead = position.player + step
    if position.grid[ahead] == WALL:
        return NONE
    if position.grid[ahead] == BOX:
        if position.grid[ahead + step] != FREE:
            return NONE
        position.move(ahead, ahead + step)
        choice += _PUSHED
    position.player = ahead
    return choice


def _take_back(position: Position, move: i64) -> None:
    step = position.board.steps[MOVE_ORDER[move % _PUSHED]]
    if move >= _PUSHED:
        position.move(position.player + step, position.player)
    position.player -= step


def _letter(move: i64) -> str:
    letter = LETTERS[MOVE_ORDER[move % _PUSHED]]
    return letter.upper() if move >= _PUSHED else letter
