from pathlib import Path

import pytest

from batch.files.errors import UserError
from batch.jobs.sokoban.external import course_adapter
from batch.jobs.sokoban.external.solver_list import read_solvers
from batch.sokoban.solving import Limits

pytestmark = pytest.mark.usefixtures("in_empty_folder")

ROWS = ("#####", "#@  #", "# $ ##", "# .  #", "######")
STEPS = [(1, 0), (0, 1)]
SOKO = "def crear_grilla(rows):\n    return {'rows': rows}\n"
MAIN = """
import gamelib, solver

def descend(depth):
    return depth and descend(depth - 1)

def buscar_solucion(grilla):
    assert [len(row) for row in grilla["rows"]] == [6] * 5
    descend(5000)
    print("unsolvable")
    return True, solver.STEPS

gamelib.init(lambda: 1 / 0)
"""


class Pila:
    def __init__(self, items):
        self.items = list(items)
        self.desapilar = self.items.pop

    def esta_vacia(self):
        return not self.items


class Cola:
    def __init__(self, items):
        self.items = list(items)

    def desencolar(self):
        return self.items.pop(0)

    def esta_vacia(self):
        return not self.items


def hand_in(folder, **modules):
    Path(folder).mkdir(parents=True)
    for name, code in modules.items():
        Path(folder, f"{name}.py").write_text(code)


@pytest.mark.parametrize("order", [STEPS, STEPS[::-1]])
@pytest.mark.parametrize("container", [list, tuple, Pila, Cola, lambda s: dict(enumerate(s))])
@pytest.mark.parametrize("wrap", [lambda actions: (True, actions), lambda actions: actions])
def test_actions_are_read_from_any_container_in_either_order(order, container, wrap):
    moves = course_adapter.moves_of(wrap(container(order)))
    assert course_adapter.in_playing_order(moves, ROWS) == "rD"


@pytest.mark.parametrize("result", [(False, None), (False, Pila([])), (False, False), None, ""])
def test_nothing_found_is_no_moves(result):
    assert course_adapter.moves_of(result) is None


def test_an_action_is_a_step_or_its_name_in_the_key_file():
    assert course_adapter.moves_of((True, ["ESTE", [0, 1]])) == "rd"
    with pytest.raises(SystemExit, match=r"the action \(2, 0\), which is not a step"):
        course_adapter.moves_of((True, [(2, 0)]))


def test_each_folder_of_a_class_is_a_solver_that_opens_no_window_and_leaves_no_file():
    window = "raise RuntimeError('a window')"
    steps = f"STEPS = {STEPS[::-1]}"
    hand_in("class/Ana Núñez/tp3", main=MAIN, soko=SOKO, gamelib=window, solver=steps)
    hand_in("class/empty", soko=SOKO)
    hand_in("class/__MACOSX")
    Path("class/empty.zip").touch()
    before = sorted(Path().rglob("*"))
    ana, empty = read_solvers([], submissions=[Path("class")])
    assert (ana.name, ana.solve(ROWS, Limits(60)).solution) == ("Ana Núñez", "rD")
    assert "no file in empty defines buscar_solucion" in empty.solve(ROWS, Limits(60)).detail
    assert sorted(Path().rglob("*")) == before


def test_one_submission_may_be_given_by_itself_and_its_crash_is_placed():
    hand_in("mine", soko=SOKO, pistas="def buscar_solucion(grilla):\n    return grilla[0]")
    hand_in("mine/img")
    (mine,) = read_solvers([], submissions=[Path("mine")])
    assert mine.solve(ROWS, Limits(60)).detail.endswith("code 1: pistas.py, line 2: KeyError: 0")


def test_a_submission_that_cannot_run_is_named_before_any_work():
    hand_in("class/auto")
    Path("class/late.zip").touch()
    with pytest.raises(UserError, match=r"(?s)auto is the name of a built-in.*late\.zip: unpack"):
        read_solvers([], submissions=[Path("class")])
    with pytest.raises(UserError, match="no folder for each student"):
        read_solvers([], submissions=[Path("class/auto")])
