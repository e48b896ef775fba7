"""A direction of search: pushing boxes to the goals, or pulling them back to where they start."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.board import FREE
from batch.sokoban.solver.meter import Meter
from batch.sokoban.solver.moves.regions import REACHED, Regions
from batch.sokoban.solver.position import Position
from batch.sokoban.solver.tables.arrays import INFINITE, NONE, filled
from batch.sokoban.solver.terrain import Terrain


class Course:
    def __init__(self, terrain: Terrain, pulling: bool) -> None:
        board = terrain.board
        self.board: Final = board
        self.terrain: Final = terrain
        self.meter: Final[Meter] = terrain.meter
        self.pulling: Final = pulling
        self.sources: Final = board.goals if pulling else board.boxes
        self.targets: Final = board.boxes if pulling else board.goals
        self.is_target: Final = board.marks(self.targets)
        # How a box moves when the player is on each side of it.
        self.box_steps: Final = vec[i64]([step if pulling else -step for step in board.steps])

        distances = terrain.spread(self.targets, not pulling)
        self.nearest_target: Final = terrain.by_square(distances)
        # Whether a box can go on to a target from here: by 4 * square + the player's side.
        self.is_live: Final = filled(4 * board.size, 0)
        for square in board.floor:
            for arrival in range(4 * square, 4 * square + 4):
                spot = terrain.spots[arrival]
                if spot != NONE and distances[spot] != INFINITE:
                    self.is_live[arrival] = 1
        self.known_distances = vec[i64]()

    def distances(self) -> vec[i64]:
        """`distances_to` the course's own targets."""
        if not len(self.known_distances):
            self.known_distances = self.distances_to(self.targets, INFINITE)
        return self.known_distances

    def distances_to(self, targets: vec[i64], if_unreachable: i64) -> vec[i64]:
        """The pushes or pulls from each spot to each target, by spot * len(targets) + target."""
        count = len(targets)
        self.meter.hold(8 * count * self.terrain.count)
        table = filled(count * self.terrain.count, 0)
        for target in range(count):
            distances = self.terrain.spread(vec[i64]([targets[target]]), not self.pulling)
            for spot in range(self.terrain.count):
                is_reached = distances[spot] != INFINITE
                table[spot * count + target] = distances[spot] if is_reached else if_unreachable
        return table

    def size_in_bytes(self) -> i64:
        return 8 * (len(self.known_distances) + 6 * self.board.size)

    def can_move(self, labels: vec[i64], box: i64, side: i64) -> bool:
        """Whether the player can push or pull this box one square, to a live one, right now."""
        step = self.board.steps[side]
        if labels[box + step] != REACHED:
            return False
        needed = labels[box + 2 * step] if self.pulling else labels[box - step]
        destination = box + self.box_steps[side]
        return (needed == FREE or needed >= REACHED) and self.is_live[4 * destination + side] != 0

    def first_players(self) -> vec[i64]:
        """Where the player starts: a backward search has a root in every region."""
        if not self.pulling:
            return vec[i64]([self.board.player])
        position = Position(self.board)
        position.set_up(self.sources, self.board.player)
        regions = Regions(self.board, self.meter)
        regions.label_all(position)
        players = vec[i64]()
        for region in range(regions.count):
            players = append(players, regions.squares[regions.starts[region]])
        return players
