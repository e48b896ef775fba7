import pytest


def lines(result):
    return [" ".join(line.split()) for line in result.stdout.splitlines() if line]


def test_each_change_is_listed_and_a_loss_exits_1(cli, save, attempt):
    old = [attempt(1, "timeout"), attempt(2), attempt(3), attempt(4, detours=2), attempt(5)]
    new = [attempt(4), attempt(3, detours=1), attempt(2, "memory"), attempt(1), attempt(6)]
    result = cli("compare", save("old.csv", old), save("new.csv", new))
    assert result.exit_code == 1
    assert [line for line in lines(result) if line != "collection level old new"] == [
        "Won (auto): 1",
        "halls.xsb 1 timeout 2 moves, 1 push",
        "Lost (auto): 1",
        "halls.xsb 2 3 moves, 2 pushes memory",
        "Longer (auto): 1",
        "halls.xsb 3 4 moves, 3 pushes 6 moves, 3 pushes",
        "Shorter (auto): 1",
        "halls.xsb 4 9 moves, 4 pushes 5 moves, 4 pushes",
        "auto: 1 won, 1 lost, 1 longer, 1 shorter, of 4 in both files "
        "(1 only in the old, 1 only in the new)",
    ]


def test_a_longer_solution_is_no_failure_and_lone_solvers_meet(cli, save, attempt):
    old = save("old.csv", [attempt(1)])
    new = save("new.csv", [attempt(1, detours=1, solver="mine")], timeout=1)
    result = cli("compare", old, new)
    assert result.exit_code == 0
    assert lines(result)[-1].startswith("mine against auto: 0 won, 0 lost, 1 longer")
    assert "The time limits differ (old: 10 s; new: 1 s)" in result.stderr


def test_one_solver_does_not_hide_the_loss_of_another(cli, save, attempt):
    old = [attempt(1), attempt(1, solver="mine"), attempt(1, solver="gone")]
    new = [attempt(1, "wrong", solver="mine"), attempt(1)]
    result = cli("compare", save("old.csv", old), save("new.csv", new))
    assert result.exit_code == 1
    assert [line[:19] for line in lines(result)[-2:]] == [
        "auto: 0 won, 0 lost",
        "mine: 0 won, 1 lost",
    ]
    assert "gone is only in" in result.stderr


def test_a_repeated_board_counts_once_by_its_best_row(cli, save, attempt):
    path = save("a.csv", [attempt(1, "timeout"), attempt(1, level=2), attempt(1, detours=1)])
    result = cli("compare", path, path)
    assert result.exit_code == 0
    assert lines(result) == ["auto: 0 won, 0 lost, 0 longer, 0 shorter, of 1 in both files"]


def test_a_long_list_is_cut_unless_all_is_asked_for(cli, save, attempt):
    old = save("old.csv", [attempt(n, "timeout") for n in range(1, 53)])
    new = save("new.csv", [attempt(n) for n in range(1, 53)])
    assert "and 2 more (--all lists them)" in cli("compare", old, new).stdout
    assert cli("compare", old, new, "--all").stdout.count("halls.xsb") == 52


@pytest.mark.parametrize(
    ("levels", "solvers", "message"),
    [([2], ["auto"], "no level in common"), ([1], ["a", "b"], "no solver is in both files")],
)
def test_nothing_to_compare_is_no_pass(cli, save, attempt, levels, solvers, message):
    new = [attempt(n, solver=solver) for n in levels for solver in solvers]
    result = cli("compare", save("old.csv", [attempt(1)]), save("new.csv", new))
    assert result.exit_code == 2
    assert message in result.stderr
