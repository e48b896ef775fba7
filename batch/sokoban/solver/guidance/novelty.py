"""Gets a search off plateaus: a move that has often been tried in a niche has gone stale there."""

from typing import Final

from mypy_extensions import i64, u64

from batch.sokoban.solver.moves.move import destination_of, origin_of
from batch.sokoban.solver.tables.int_map import IntMap
from batch.sokoban.solver.tuning import KNOBS
from batch.sokoban.solver.workbench import Workbench

KIND_BITS: Final = 20
KIND_MASK: Final = (1 << KIND_BITS) - 1
STALEST: Final = 15


def kind_of(bench: Workbench, move: i64) -> i64:
    """Moves of one kind go stale together."""
    rings = bench.macros.islands.rings
    atom = move >> 2
    kind = KNOBS[10]
    if kind == 0:
        atom = destination_of(move)
    elif kind == 2:
        atom = (atom << 8 | rings[origin_of(move)]) << 8 | rings[destination_of(move)]
    elif kind == 3:
        atom = destination_of(move) << 8 | rings[destination_of(move)]
    elif kind == 4:
        atom = origin_of(move) << 8 | rings[origin_of(move)]
    elif kind == 5:
        atom = atom << 8 | rings[origin_of(move)]
    elif kind == 6:
        atom = move
    return i64(((u64(atom) * 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF) >> (64 - KIND_BITS))


class Novelty:
    def __init__(self) -> None:
        self.tries: Final = IntMap()

    def count_try(self, niche: i64, kind: i64) -> None:
        key = niche << KIND_BITS | kind
        self.tries.put(key, max(self.tries.get(key), 0) + 1)

    def staleness(self, niche: i64, kind: i64) -> i64:
        """0 for a kind of move that is new in this niche, and 1 more for each doubling."""
        tries = self.tries.get(niche << KIND_BITS | kind)
        staleness: i64 = 0
        while tries > 0 and staleness < KNOBS[14]:
            staleness += 1
            tries >>= 1
        return staleness

    def size_in_bytes(self) -> i64:
        return self.tries.size_in_bytes()
