"""A level's fewest pushes and fewest moves, to measure its solutions against."""

from functools import lru_cache
from typing import NamedTuple

from batch.records.status import Status
from batch.sokoban.labels.prover import Prover
from batch.sokoban.rules import Position
from batch.sokoban.solving import Limits

LEVELS_REMEMBERED = 4096  # a class, or several models, answer the same levels


class Optimum(NamedTuple):
    pushes: int | None
    moves: int | None
    stopped_by: Status | None


@lru_cache(LEVELS_REMEMBERED)
def prove_optimum(rows: tuple[str, ...], limits: Limits) -> Optimum:
    start, prover = Position.from_rows(rows), Prover(limits)
    pushes = prover.fewest_pushes(start, share=1 / 2)
    # The fewest moves are much harder to prove: without the pushes, it is not worth trying.
    moves = None if pushes is None else prover.fewest_moves(start)
    return Optimum(pushes, moves, prover.stopped_by)
