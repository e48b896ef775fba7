"""Make mazes of one size with one carver, seed after seed, in the same memory."""

from collections.abc import Callable
from typing import Final

from mypy_extensions import i64

from batch.maze.core.braider import Braider
from batch.maze.core.builder import MazeBuilder
from batch.maze.core.carvers.backtracker import carve_backtracker
from batch.maze.core.carvers.kruskal import carve_kruskal
from batch.maze.core.carvers.prim import carve_prim
from batch.maze.core.carvers.wilson import carve_wilson
from batch.maze.core.forty_two import cells_of_42
from batch.maze.core.mersenne_twister import MersenneTwister

CARVERS: Final[dict[str, Callable[[MazeBuilder, i64, MersenneTwister], None]]] = {
    "backtracker": carve_backtracker,
    "kruskal": carve_kruskal,
    "prim": carve_prim,
    "wilson": carve_wilson,
}
MAX_ATTEMPTS: Final = 20


class Generator:
    """`carve` leaves a seed's perfect maze in `grid`, and `braid` turns it into the braided one."""

    def __init__(self, algorithm: str, width: i64, height: i64, entry: tuple[int, int]) -> None:
        self._carver = CARVERS[algorithm]
        self._builder = MazeBuilder(width, height, cells_of_42(width, height))
        self._random = MersenneTwister(0)
        self._braider = Braider(self._builder, self._random)
        self.grid = self._builder.grid
        self._entry = self.grid.cell_at(entry[0], entry[1])
        self.attempts: i64 = 0

    @property
    def refused_walls(self) -> int:
        """The openings that the 3x3 rule has refused since `carve`, over all attempts."""
        return self._braider.refused_walls

    def carve(self, seed: int) -> None:
        self._random.seed(seed)
        self._braider.refused_walls = 0
        self.attempts = 0
        self._carve_afresh()

    def braid(self) -> None:
        """Braid, and carve afresh from the same random stream until a board is accepted."""
        while not self._braider.braid():
            if self.attempts == MAX_ATTEMPTS:
                raise RuntimeError(f"no acceptable board in {MAX_ATTEMPTS} attempts")
            self._carve_afresh()

    def openings(self) -> list[tuple[int, int, int]]:
        """The x, y and side of each wall that the last attempt opened, oldest first."""
        openings: list[tuple[int, int, int]] = []
        for index in range(self._builder.passages):
            wall = i64(self._builder.opened[index])
            x, y = self.grid.point_of(wall >> 2)
            openings.append((x, y, wall & 3))
        return openings

    def _carve_afresh(self) -> None:
        self.attempts += 1
        self._builder.close_all()
        self._carver(self._builder, self._entry, self._random)
