"""Follow a maze file's path from its entry, as far as the walls allow."""

from typing import NamedTuple

from batch.maze.core.sides import LETTERS, opposite
from batch.maze.maze import Maze, neighbour
from batch.maze.spec import Point, write_point

# A shortest path has fewer steps than the maze has cells; one far longer is not walked to its end.
MOST_SPARE_STEPS = 10_000


class FollowedPath(NamedTuple):
    cells: list[Point]  # from the entry to the last cell that was legally reached
    fault: str | None  # why it stops short of its last letter


def follow_path(maze: Maze) -> FollowedPath:
    if not maze.contains(maze.entry):
        return FollowedPath([], None)
    cells = [maze.entry]
    for number, letter in enumerate(maze.path or "", start=1):
        step = f"step {number} of the path"
        if number > len(maze.walls) + MOST_SPARE_STEPS:
            return FollowedPath(cells, "the path has far more steps than the maze has cells")
        if letter not in LETTERS:
            return FollowedPath(cells, f"{step} is {letter!r}, not N, E, S or W")
        here, side = cells[-1], LETTERS.index(letter)
        there = neighbour(here, side)
        if not maze.contains(there):
            obstacle = "leaves the grid"
        elif maze.walls_at(here) >> side & 1 or maze.walls_at(there) >> opposite(side) & 1:
            obstacle = "goes through a wall"
        else:
            cells.append(there)
            continue
        return FollowedPath(cells, f"{step} {obstacle}: {letter} from {write_point(here)}")
    return FollowedPath(cells, None)
