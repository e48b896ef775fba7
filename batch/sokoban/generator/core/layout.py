"""The floor and goals of a level, with the squares numbered for searching."""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

OUTSIDE: Final = 0  # the one number that stands for every wall
LETTERS: Final = "lurd"  # the directions in order: `direction ^ 2` is the opposite one
_FAR: Final = 1 << 20


class Layout:
    """`places` are the floor's squares as `y * width + x`. Square n is at `places[n - 1]`."""

    def __init__(self, width: i64, places: list[int], goals: list[int]) -> None:
        self.size: i64 = len(places) + 1
        number = vec[i64]([OUTSIDE] * (max(places) + width + 1))
        for square in range(1, self.size):
            number[places[square - 1]] = square
        self.neighbours = vec[i64]([OUTSIDE] * 4)  # at `4 * square + direction`
        for place in vec[i64](places):
            for beside in (place - 1, place - width, place + 1, place + width):
                self.neighbours = append(self.neighbours, number[beside])
        self.places = places
        self.goals = vec[i64]([number[goal] for goal in goals])
        self.is_goal = vec[bool]([False] * self.size)
        for goal in self.goals:
            self.is_goal[goal] = True
        self.potential = self._potential()

    def _potential(self) -> vec[i64]:
        """A number for each square that no pull raises by more than one.

        So the boxes' sum, less the goals' sum, is a lower bound on the pushes. It grows away
        from the first goal, which lets every box go a long way while the bound keeps pace.
        """
        start = vec[i64]([_FAR] * self.size)
        start[self.goals[0]] = 0
        walked = self._spread(start, by_pulls=False)
        for goal in self.goals:
            start[goal] = walked[goal]
        return self._spread(start, by_pulls=True)

    def _spread(self, start: vec[i64], *, by_pulls: bool) -> vec[i64]:
        """Each square's least distance from a goal, counted on from that goal's `start`."""
        distance, queue = start[:], self.goals[:]
        head: i64 = 0
        while head < len(queue):
            square = queue[head]
            head += 1
            for direction in range(i64(4)):
                beside = self.neighbours[4 * square + direction]
                needed = self.neighbours[4 * beside + direction] if by_pulls else beside
                if needed != OUTSIDE and distance[square] + 1 < distance[beside]:
                    distance[beside] = distance[square] + 1
                    queue = append(queue, beside)
        return distance
