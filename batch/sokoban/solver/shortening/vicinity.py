"""The fewest pushes among positions that differ from one on a known solution by a single box."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE
from batch.sokoban.solver.containers.int_map import IntMap
from batch.sokoban.solver.model.move import destination_of, origin_of, play
from batch.sokoban.solver.searches.fewest_pushes import FewestPushes
from batch.sokoban.solver.successors.search_context import SearchContext


class VicinitySearch(FewestPushes):
    def __init__(self, forward: SearchContext, backward: SearchContext, pushes: vec[i64]) -> None:
        super().__init__(forward, backward)
        self.box_keys: Final = forward.board.box_keys
        self.near: Final = IntMap()  # the hash of each position on the solution, less any one box
        self.displaced = vec[i64]()  # the boxes without which the position in hand is one of those
        position = forward.position
        position.set_up(forward.board.boxes, forward.board.player)
        for push in pushes:
            play(position, push)
            for box in position.box_squares():
                self.near.put(position.hash ^ self.box_keys[box], 1)
            self.budget.spend(10 * position.count)
        self.set_upper_bound(len(pushes))

    def boxes_to_try(self, context: SearchContext) -> vec[i64]:
        boxes = context.position.box_squares()
        self.displaced = vec[i64]()
        for box in boxes:
            if self.near.get(context.position.hash ^ self.box_keys[box]) != NONE:
                self.displaced = append(self.displaced, box)
        self.budget.spend(4 * len(boxes))
        return boxes

    def allows(self, context: SearchContext, move: i64) -> bool:
        origin = origin_of(move)
        after = context.position.hash ^ self.box_keys[origin] ^ self.box_keys[destination_of(move)]
        for box in self.displaced:
            if box == origin or self.near.get(after ^ self.box_keys[box]) != NONE:
                return not context.freezes(move)
        return False

    def size_in_bytes(self) -> i64:
        return super().size_in_bytes() + self.near.size_in_bytes()
