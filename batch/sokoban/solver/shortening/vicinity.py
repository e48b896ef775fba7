"""The fewest pushes among positions that differ from one on a known solution by a single box."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.moves.move import destination_of, origin_of, play
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.tables.arrays import NONE
from batch.sokoban.solver.tables.int_map import IntMap
from batch.sokoban.solver.workbench import Workbench


class VicinitySearch(FewestPushes):
    def __init__(self, forward: Workbench, backward: Workbench, pushes: vec[i64]) -> None:
        super().__init__(forward, backward)
        self.box_keys: Final = forward.board.box_keys
        self.near: Final = IntMap()  # the hash of each position on the solution, less any one box
        self.strays = vec[i64]()  # the boxes without which the position in hand is one of those
        position = forward.position
        position.set_up(forward.board.boxes, forward.board.player)
        for push in pushes:
            play(position, push)
            for box in position.box_squares():
                self.near.put(position.hash ^ self.box_keys[box], 1)
            self.meter.spend(10 * position.count)
        self.beat(len(pushes))

    def boxes_to_try(self, bench: Workbench) -> vec[i64]:
        boxes = bench.position.box_squares()
        self.strays = vec[i64]()
        for box in boxes:
            if self.near.get(bench.position.hash ^ self.box_keys[box]) != NONE:
                self.strays = append(self.strays, box)
        self.meter.spend(4 * len(boxes))
        return boxes

    def allows(self, bench: Workbench, move: i64) -> bool:
        origin = origin_of(move)
        after = bench.position.hash ^ self.box_keys[origin] ^ self.box_keys[destination_of(move)]
        for stray in self.strays:
            if stray == origin or self.near.get(after ^ self.box_keys[stray]) != NONE:
                return not bench.freezes(move)
        return False

    def size_in_bytes(self) -> i64:
        return super().size_in_bytes() + self.near.size_in_bytes()
