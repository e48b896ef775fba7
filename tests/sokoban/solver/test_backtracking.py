from batch.records.status import Status
from batch.sokoban.solving import Limits, solve

PATIENT = Limits(seconds=1e6)


def recursive_backtracking(model):
    """The algorithm as it is taught: the moves of its solution, and the states that it visited."""
    up, right, down, left = model.steps
    visited = set()

    def search(boxes, player):
        visited.add((boxes, player))
        if boxes == model.goals:
            return 0
        for step in up, down, left, right:
            ahead, moved = player + step, boxes
            if ahead in boxes:
                if ahead + step not in model.floor - boxes:
                    continue
                moved = boxes ^ {ahead, ahead + step}
            is_new = ahead in model.floor and (moved, ahead) not in visited
            if is_new and (moves := search(moved, ahead)) is not None:
                return moves + 1
        return None

    return search(model.boxes, model.player), len(visited)


def test_it_is_the_recursive_algorithm(models):
    for model in models[:120]:
        outcome = solve(model.rows, "backtracking", PATIENT)
        moves = len(outcome.solution) if outcome.status == Status.SOLVED else None
        assert (moves, outcome.visited_states) == recursive_backtracking(model), model


def test_its_counts_are_those_of_the_reference(collection, reference):
    boards = collection("niveles.txt")
    for row in reference("backtracking.csv"):
        outcome = solve(boards[int(row["level"])], "backtracking", PATIENT)
        expected = int(row["visited_states"]), int(row["solution_length"])
        assert (outcome.visited_states, len(outcome.solution)) == expected
