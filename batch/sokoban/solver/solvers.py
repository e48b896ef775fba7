"""The solvers that search over pushes."""

from batch.sokoban.solver.answer import Answer
from batch.sokoban.solver.board import Board
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.meter import Meter
from batch.sokoban.solver.moves.walks import to_lurd
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.terrain import Terrain
from batch.sokoban.solver.workbench import Workbench


def optimal_pushes(board: Board, meter: Meter, answer: Answer) -> None:
    if board.starts_solved():
        answer.solution, answer.optimal = "", "pushes"
        return
    terrain = Terrain(board, board.cells, meter)
    search = FewestPushes(Workbench(Course(terrain, False)), Workbench(Course(terrain, True)))
    while not search.is_finished():
        answer.lower_bound = search.lower_bound()
        search.hunts_deadlocks = meter.work > 1_000_000
        search.run(50_000)
        meter.hold(search.size_in_bytes())
    answer.lower_bound = None
    if search.has_solution:
        answer.solution = to_lurd(board, search.solution())
        answer.optimal = "pushes"
    else:
        answer.detail = "a complete search found no solution"
