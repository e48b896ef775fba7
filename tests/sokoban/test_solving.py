"""What every solver does at the edges: odd boards, limits, and answers that are wrong."""

import re
from dataclasses import replace

import pytest

from batch.records.status import Status
from batch.sokoban.rules import replay_fault
from batch.sokoban.solver.budget import LimitError
from batch.sokoban.solver.model.board import Board
from batch.sokoban.solver.model.walks import to_lurd
from batch.sokoban.solver.searches.solver_context import UNTIL_FINISHED, SolverContext
from batch.sokoban.solver.strategies.registry import STRATEGIES, build_portfolio
from batch.sokoban.solving import MEGABYTE, SOLVERS, Limits, load_solver, run_solver, solve
from tests.sokoban.generator.pulling import generate
from tests.sokoban.solver.model import count_pushes, new_meter, solver_context, stopped_after

HARD = generate(3, 18, 15, 24).rows


def warehouse(side, boxes):
    """An open floor with boxes spaced out over its upper part and goals over its lower."""
    grid = [["#" if {x, y} & {0, side - 1} else " " for x in range(side)] for y in range(side)]
    places = [(x, y) for y in range(2, side // 2, 2) for x in range(2, side - 2, 2)]
    for x, y in places[:boxes]:
        grid[y][x], grid[side - 1 - y][x] = "$", "."
    grid[1][1] = "@"
    return ["".join(row) for row in grid]


every_solver = pytest.mark.parametrize("solver", SOLVERS)


@every_solver
def test_a_level_that_starts_solved_needs_no_move(solver):
    outcome = solve(["####", "#@*#", "####"], solver)
    assert (outcome.status, outcome.solution) == (Status.SOLVED, "")


@every_solver
@pytest.mark.parametrize(
    ("rows", "lurd"),
    [
        (["#####", "#@$.#", "#####"], "R"),
        (["#######", "#@$.#*#", "#######"], "R"),
        (["######", "#@$.*#", "######"], "R"),
        (["######", "#**@ #", "#**$##", "###.#", "  ###"], "D"),
    ],
    ids=["a corridor", "a box walled off at home", "a box behind the goal", "a frozen block"],
)
def test_cramped_boards(solver, rows, lurd):
    assert solve(rows, solver).solution == lurd


@every_solver
@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["#######", "#@ .#$#", "#######"], "the box at row 2, column 6 is walled off"),
        (["#######", "#@$ #.#", "#######"], "the goal at row 2, column 6 is walled off"),
        (["#####", "#.@$#", "#####"], ""),
        (["####", "#+$#", "####"], ""),
    ],
)
def test_unsolvable_comes_with_its_cause(solver, rows, cause):
    outcome = solve(rows, solver)
    assert (outcome.status, outcome.solution) == (Status.UNSOLVABLE, None)
    assert outcome.detail
    assert cause in outcome.detail


@every_solver
def test_the_state_limit_is_exact(solver):
    outcome = solve(HARD, solver, Limits(seconds=1e6, max_states=40))
    assert (outcome.status, outcome.visited_states) == (Status.MAX_STATES, 40)


@every_solver
def test_a_deadline_that_has_passed_stops_the_search(solver):
    assert solve(HARD, solver, Limits(seconds=0)).status == Status.TIMEOUT


@every_solver
def test_the_tables_never_pass_the_memory_limit(solver):
    outcome = run_solver(HARD, load_solver(solver), new_meter(max_bytes=150_000))
    assert outcome.status == Status.MEMORY
    assert outcome.peak_mb <= 150_000 / MEGABYTE


def search_within(rows, max_bytes):
    """The portfolio alone, since shortening may need more memory than any search."""
    solver = SolverContext(Board(list(rows)), new_meter(max_bytes=max_bytes))
    portfolio = build_portfolio(solver, list(STRATEGIES))
    solver.run(portfolio, UNTIL_FINISHED)
    return portfolio, solver.budget.peak_bytes


def test_strategies_give_way_before_the_level_is_given_up():
    rows = generate(1, 18, 15, 24).rows
    _, needed = search_within(rows, 1 << 40)
    portfolio, _ = search_within(rows, int(0.8 * needed))
    assert portfolio.has_solution()
    assert len(portfolio.members) < len(STRATEGIES)


def test_a_search_repeats_exactly_whatever_ran_before_it():
    first = solve(HARD, "auto", Limits(seconds=1e6))
    solve(warehouse(12, 4))
    assert replace(solve(HARD, "auto", Limits(seconds=1e5)), seconds=first.seconds) == first


def test_a_limit_never_throws_away_a_solution_in_hand():
    """The exact search meets a solution at 15 states, and has proved it shortest at 17."""
    rows = ["#######", "#@ . ##", "#$$ $ #", "#. .  #", "#     #", "#######"]
    outcomes = [solve(rows, limits=Limits(max_states=states)) for states in (14, 15, 17)]
    assert [(outcome.status, outcome.optimal) for outcome in outcomes] == [
        (Status.MAX_STATES, ""),
        (Status.SOLVED, ""),
        (Status.SOLVED, "pushes"),
    ]


def test_no_deadline_falls_while_a_meeting_is_read_out():
    solver = solver_context(HARD)
    portfolio = build_portfolio(solver, list(STRATEGIES))
    solver.run(portfolio, UNTIL_FINISHED)
    solver.budget.max_seconds = 0
    solver.budget.spend(1_000_000)
    assert replay_fault(HARD, to_lurd(solver.board, portfolio.solution())) is None
    with pytest.raises(LimitError):
        solver.budget.spend(1)


def test_a_level_that_runs_out_says_how_far_it_got():
    details = [solve(HARD, limits=Limits(max_states=states)).detail for states in (1, 300)]
    early, late = (int(re.fullmatch(r"at best (\d+) of 24 .*", text)[1]) for text in details)
    assert "".join(HARD).count("*") == early < late < 24


def test_a_deadline_during_shortening_keeps_the_best_solution_so_far():
    budget = new_meter()
    shortest = count_pushes(run_solver(HARD, load_solver("auto"), budget).solution)
    outcomes = [
        run_solver(HARD, load_solver("auto"), stopped_after(budget.work * share // 20))
        for share in range(1, 20)
    ]
    pushes = [count_pushes(outcome.solution) for outcome in outcomes if outcome.solution]
    assert pushes == sorted(pushes, reverse=True)
    assert pushes[0] > shortest


@every_solver
def test_the_largest_board_is_counted_in_small_steps_of_work(solver):
    """The clock is read only as work is counted, so no analysis may go uncounted for long."""
    budget = stopped_after(30_000_000)
    assert run_solver(warehouse(100, 1000), load_solver(solver), budget).status == Status.TIMEOUT
    assert budget.work < 31_000_000


def test_an_answer_that_does_not_replay_is_an_error():
    def bluff(_board, _budget, answer):
        answer.solution, answer.optimal = "R", "pushes"

    outcome = run_solver(["######", "#@$ .#", "######"], bluff, new_meter())
    assert (outcome.status, outcome.solution, outcome.optimal) == (Status.ERROR, None, "")
    assert "does not replay" in outcome.detail


def test_a_large_open_level_needs_no_portfolio():
    outcome = run_solver(warehouse(30, 60), load_solver("auto"), stopped_after(100_000_000))
    assert outcome.optimal == "pushes"
