"""The fewest moves that solve the level, from each position of an attempt."""

from batch.sokoban.labels.prover import Prover
from batch.sokoban.rules import Replay

SEARCH_SHARE = 1 / 4


def moves_left_by_move(attempt: Replay, last: int, prover: Prover) -> list[int | None]:
    """After each of the moves 0 to `last`, where the level can still be solved."""
    left: list[int | None] = [None] * (last + 1)

    def search(move: int) -> None:
        left[move] = prover.fewest_moves(attempt.position_after(move), SEARCH_SHARE)

    def fill_between(first: int, second: int) -> None:
        at_first, at_second = left[first], left[second]
        if at_second is None or second - first < 2:
            return
        if at_first == at_second + second - first:
            # Each move between them came one nearer, so none of them needs a search.
            left[first:second] = range(at_first, at_second, -1)
        elif prover.seconds_left:
            middle = (first + second) // 2
            search(middle)
            fill_between(middle, second)  # the later half first: it is the easier one
            fill_between(first, middle)

    search(last)
    if left[last] is not None:
        search(0)
        fill_between(0, last)
    return left
