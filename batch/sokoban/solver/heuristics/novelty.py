"""Gets a search off plateaus: a move that has often been tried in a feature cell is stale there."""

from typing import Final

from mypy_extensions import i64, u64

from batch.sokoban.solver.containers.int_map import IntMap
from batch.sokoban.solver.model.board import SQUARE_BITS, SQUARE_MASK
from batch.sokoban.solver.model.islands import Islands
from batch.sokoban.solver.model.move import destination_of, origin_of

# The aspects of a move. Moves that agree in the chosen ones are of a kind, and go stale together.
_AROUND_ORIGIN: Final = 0xFF
_DESTINATION: Final = SQUARE_MASK << 8
_ORIGIN: Final = _DESTINATION << SQUARE_BITS
BY_DESTINATION: Final = _ORIGIN | _DESTINATION
BY_NEIGHBOURS: Final = _ORIGIN | _AROUND_ORIGIN

KIND_BITS: Final = 20
KIND_MASK: Final = (1 << KIND_BITS) - 1
STALEST: Final = 7


class Novelty:
    def __init__(self, islands: Islands, aspects: i64) -> None:
        self.islands: Final = islands
        self.aspects: Final = aspects
        self.tries: Final = IntMap()

    def kind_of(self, move: i64) -> i64:
        """The move must be one of the position that `islands` has scanned."""
        origin = origin_of(move)
        squares = origin << SQUARE_BITS | destination_of(move)
        aspects = (squares << 8 | self.islands.rings[origin]) & self.aspects
        return i64(((u64(aspects) * 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF) >> (64 - KIND_BITS))

    def count_try(self, cell: i64, kind: i64) -> None:
        key = cell << KIND_BITS | kind
        self.tries.put(key, max(self.tries.get(key), 0) + 1)

    def staleness(self, cell: i64, kind: i64) -> i64:
        """0 for a kind of move that is new in this cell, and 1 more for each doubling."""
        tries = self.tries.get(cell << KIND_BITS | kind)
        staleness: i64 = 0
        while tries > 0 and staleness < STALEST:
            staleness += 1
            tries >>= 1
        return staleness

    def size_in_bytes(self) -> i64:
        return self.tries.size_in_bytes()
