"""The boxes that are on goals too early, and so in the way.

########
#.*  $ #      The box on a goal looks like progress. But the other goal can only be filled by way
###  @ #      of that square, so the box has to move again.
########
"""

from batch.sokoban.solver.heuristics.features.goals import GoalsLeft
from batch.sokoban.solver.heuristics.features.placement import SquareCosts


class EarlyBoxes(SquareCosts):
    """Add it to a heuristic after `goals_left`, which finds the goals that are waiting."""

    def __init__(self, goals_left: GoalsLeft) -> None:
        super().__init__(goals_left.context, goals_left.is_waiting)
