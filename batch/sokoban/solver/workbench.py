"""One position and the tools that work on it, shared by all the searches of a course."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from batch.sokoban.solver.board import BOX, FREE
from batch.sokoban.solver.course import Course
from batch.sokoban.solver.deadlocks.detector import Deadlocks
from batch.sokoban.solver.deadlocks.pi_corral import PiCorrals
from batch.sokoban.solver.moves.macro_moves import MacroMoves
from batch.sokoban.solver.moves.move import destination_of, origin_of
from batch.sokoban.solver.moves.regions import Regions
from batch.sokoban.solver.position import Position


class Workbench:
    def __init__(self, course: Course, deadlocks: Deadlocks | None = None) -> None:
        self.course: Final = course
        self.board: Final = course.board
        self.meter: Final = course.meter
        self.position: Final = Position(course.board)
        self.regions: Final = Regions(course.board, course.meter)
        self.macros: Final = MacroMoves(course, self.position, self.regions)
        self.corrals: Final = PiCorrals(course, self.position, self.regions)
        self.deadlocks: Final = deadlocks or Deadlocks(course)

    def is_known_dead(self) -> bool:
        return self.deadlocks.is_known_dead(self.position)

    def proves_dead(self, moved: i64) -> bool:
        return self.deadlocks.proves_dead(self.position, self.regions, moved)

    def freezes(self, move: i64) -> bool:
        if self.course.pulling:
            return False
        cells = self.position.cells
        cells[origin_of(move)] = FREE
        is_fatal = self.macros.freeze.would_be_fatal(cells, destination_of(move))
        cells[origin_of(move)] = BOX
        return is_fatal

    def list_moves(self, state: i64, moved: i64) -> None:
        """Fill `macros`. Moving the same box again would only reach the position's siblings."""
        self.macros.begin()
        for box in self.corrals.boxes_to_try():
            if box != moved or self.macros.may_cut_short:
                self.macros.add_moves_of(box)

    def single_steps(self, move: i64) -> vec[i64]:
        return self.macros.single_steps(move)

    def size_in_bytes(self) -> i64:
        return self.course.size_in_bytes() + self.deadlocks.size_in_bytes()
