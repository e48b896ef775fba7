import time

from batch.sokoban.solving import Limits, solve

# A box in the corner, so that backtracking never ends.
ENDLESS = ["#" * 12, "#$       .@#", *["# $ $ . .  #"] * 4, "#" * 12]


def test_time_spent_stopped_is_not_counted():
    pauses = [0.8]  # to the solver, a sleep is the same as Ctrl-Z
    outcome = solve(
        ENDLESS, "backtracking", Limits(0.2), lambda _: pauses and time.sleep(pauses.pop())
    )
    assert not pauses
    assert 0.2 <= outcome.seconds < 0.8
