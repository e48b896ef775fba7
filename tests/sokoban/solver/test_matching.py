import random
from itertools import permutations

from batch.sokoban.generator import generate
from batch.sokoban.solver.bounds.matching import Matching
from batch.sokoban.solver.tables.arrays import INFINITE
from tests.sokoban.solver.model import set_up, workshop

BOXES = 4


def cheapest(table, spots):
    totals = (
        sum(table[spot * BOXES + target] for spot, target in zip(spots, order, strict=True))
        for order in permutations(range(BOXES))
    )
    return min(*totals, INFINITE)


def scatterings():
    """Yield one matching over many unrelated positions, with the spots of their boxes."""
    for seed in range(10):
        dice, shop = random.Random(seed), workshop(generate(seed, 10, 9, BOXES, 1).rows)
        course = shop.forward.course
        matching = Matching(course, course.distances())
        live = [square for square in shop.board.floor if course.nearest_target[square] < INFINITE]
        for _ in range(60):
            player, *boxes = dice.sample(live, BOXES + 1)
            set_up(shop.forward, boxes, player)
            spots = [shop.terrain.spot_of(box, player) for box in boxes]
            yield matching, matching.update(shop.forward.position), spots


def test_the_total_is_the_cheapest_of_all_assignments():
    totals = []
    for matching, total, spots in scatterings():
        assert total == cheapest(matching.table, spots)
        totals.append(total)
    assert 0 < totals.count(INFINITE) < len(totals)


def test_a_released_box_gives_a_lower_bound_an_upper_bound_or_the_total():
    dice = random.Random(0)
    for matching, total, (moved, *others) in scatterings():
        if total == INFINITE:
            continue
        spot = dice.randrange(matching.terrain.count)
        foreseen = []
        for rounds in 0, BOXES, 1:
            matching.release(moved, rounds)
            foreseen.append(matching.total_with(spot))
        assert foreseen[0] <= foreseen[1] <= foreseen[2]
        assert foreseen[1] == cheapest(matching.table, [spot, *others])
