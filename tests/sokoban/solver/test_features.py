"""What features count, and whether they foresee it rightly for each move."""

import random
from itertools import product

import pytest

from batch.sokoban.generator import generate
from batch.sokoban.solver.containers.arrays import INFINITE
from batch.sokoban.solver.containers.bipartite import BipartiteMatching
from batch.sokoban.solver.heuristics.features.crowding import Crowding
from batch.sokoban.solver.heuristics.features.distance import MatchingDistance
from batch.sokoban.solver.heuristics.features.openness import UntouchedBoxes
from batch.sokoban.solver.heuristics.features.supply import StrandedBoxes
from batch.sokoban.solver.heuristics.matching import Matching
from batch.sokoban.solver.heuristics.reachability import Reachability
from batch.sokoban.solver.model.move import play
from tests.sokoban.solver.model import Model, set_up, solver_context


def at_the_start(rows):
    model, context = Model(rows), solver_context(rows).forward
    set_up(context, model.boxes, model.player)
    context.list_moves_of(context.position.box_squares(), -1)
    return model, context


def measured_after(move, feature, model):
    context = feature.context
    set_up(context, model.boxes, model.player)
    play(context.position, move)
    context.label_regions()
    context.macros.begin(1)
    return feature.measure()


@pytest.mark.parametrize(("row", "stranded"), [("#@$ * .#", 1), ("#@$ . *#", 0)])
def test_a_box_behind_a_placed_one_is_stranded(row, stranded):
    _, context = at_the_start(["########", row, "########"])
    assert StrandedBoxes(context).measure() == stranded


def test_a_box_behind_another_is_untouched():
    _, context = at_the_start(["########", "#@$ $..#", "########"])
    assert UntouchedBoxes(context).measure() == 1


def test_crowding_foresees_each_move():
    rows = ["########", "#      #", "# $$   #", "# $  $ #", "#@     #", "#  ....#", "########"]
    model, context = at_the_start(rows)
    crowding = Crowding(context)
    crowding.update()
    assert crowding.now == 4
    foreseen = dict(zip(context.macros.moves[: context.macros.count], crowding.after, strict=False))
    assert len(set(foreseen.values())) > 2
    for move, after in foreseen.items():
        assert measured_after(move, crowding, model) == after


def test_with_many_boxes_a_foreseen_distance_is_never_too_low_and_mostly_right():
    model, context = at_the_start(generate(1, 20, 17, 26, 2).rows)
    distance = MatchingDistance(context, context.direction.distances())
    distance.update()
    foreseen = dict(zip(context.macros.moves[: context.macros.count], distance.after, strict=False))
    exact = {move: measured_after(move, distance, model) for move in foreseen}
    errors = [foreseen[move] - exact[move] for move in foreseen if exact[move] != INFINITE]
    assert min(errors) == 0
    assert errors.count(0) > len(errors) // 3


def test_a_matching_that_is_restored_from_a_parent_gives_the_same_total():
    model, context = at_the_start(generate(2, 18, 15, 17, 2).rows)
    matching, position, dice = Matching(context.direction), context.position, random.Random(0)
    parents = [(context.board.pack(position.box_squares()), model.player)]
    for _ in range(300):
        words, position.player = dice.choice(parents)
        position.unpack(words, 0)
        context.label_regions()
        context.list_moves_of(position.box_squares(), -1)
        if context.macros.count:
            play(position, context.macros.moves[dice.randrange(context.macros.count)])
            assert matching.update(position) == Matching(context.direction).update(position)
            parents.append((context.board.pack(position.box_squares()), position.player))
    assert len(matching.saved) > 100 * 17


def test_reachability_agrees_with_the_distances(models):
    for model, pulling in product(models, (False, True)):
        direction = solver_context(model.rows).context(pulling).direction
        sets = Reachability(direction.graph, direction.targets, pulling)
        for entry, distance in enumerate(direction.distances()):
            vertex, target = divmod(entry, len(direction.targets))
            assert sets.sets[sets.set_of(vertex)] >> target & 1 == (distance != INFINITE), model


def test_the_bipartite_matching_is_a_largest_one():
    def most_matched(rows, taken=0):
        if not rows:
            return 0
        free = [1 << column for column in range(5) if (rows[0] & ~taken) >> column & 1]
        choices = [1 + most_matched(rows[1:], taken | column) for column in free]
        return max([most_matched(rows[1:], taken), *choices])

    dice, matching = random.Random(0), BipartiteMatching(5)
    for _ in range(300):
        rows = [dice.getrandbits(5) & dice.getrandbits(5) for _ in range(5)]
        for index, row in enumerate(rows):
            matching.rows[index] = row
        assert matching.unmatched(5, 1) == 5 - most_matched(rows)
