"""Runs the `buscar_solucion(grilla)` of a course submission, and prints its answer as LURD.

    python -P -B course_adapter.py FOLDER LEVEL_FILE

It is a script, started once for each level by `solve-all --submissions`.
"""

import os
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

DEEPEST_RECURSION = 1_000_000  # backtracking goes one call deeper for each move
LETTERS = {(-1, 0): "l", (0, -1): "u", (1, 0): "r", (0, 1): "d"}
LETTERS_BY_NAME = {"OESTE": "l", "NORTE": "u", "ESTE": "r", "SUR": "d"}

_DEFINITION = re.compile(rb"^def\s+buscar_solucion\b", re.MULTILINE)


class NoWindow(ModuleType):
    """Stands in for `gamelib`, so that a `gamelib.init(main)` on import does nothing."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("__"):
            raise AttributeError(name)
        return lambda *_, **__: None


def find_module(folder: Path) -> Path:
    """The file that defines the function: the nearest one, and main.py last."""
    files = [path for path in folder.rglob("*.py") if _DEFINITION.search(path.read_bytes())]
    if not files:
        sys.exit(f"no file in {folder.name} defines buscar_solucion")
    return min(files, key=lambda path: (len(path.parts), path.name == "main.py", path))


def search(module: Path, rows: list[str]) -> Any:
    """Call the submission as its own game would: from its folder, with its own grid."""
    os.chdir(module.parent)
    sys.path.insert(0, str(module.parent))
    sys.modules["gamelib"] = NoWindow("gamelib")
    function = import_module(module.stem).buscar_solucion
    width = max(map(len, rows))
    grid = import_module("soko").crear_grilla([row.ljust(width) for row in rows])
    sys.setrecursionlimit(DEEPEST_RECURSION)
    return function(grid)


def moves_of(result: Any) -> str | None:
    """The moves in `(found, actions)`, or in the actions alone; None if none were found."""
    if isinstance(result, tuple | list) and len(result) == 2 and isinstance(result[0], bool):
        found, actions = result
        return "".join(map(letter_of, listed(actions))) if found else None
    return "".join(map(letter_of, listed(result))) or None


def listed(actions: Any) -> list[Any]:
    """The items of a Pila, a Cola, a dict or a sequence."""
    take = getattr(actions, "desapilar", None) or getattr(actions, "desencolar", None)
    if take is None:
        return list(actions.values() if isinstance(actions, Mapping) else actions or ())
    items = []
    while not actions.esta_vacia():
        items.append(take())
    return items


def letter_of(action: Any) -> str:
    try:
        return LETTERS_BY_NAME[action.upper()] if isinstance(action, str) else LETTERS[(*action,)]
    except (KeyError, TypeError):
        sys.exit(f"buscar_solucion gave the action {action!r}, which is not a step (dx, dy)")


def in_playing_order(moves: str, rows: list[str]) -> str:
    """Many submissions list the last move first. Only a replay can tell."""
    sys.path.append(str(Path(__file__).parents[4]))  # a checkout need not be installed
    from batch.sokoban.rules import Position, replay

    replays = [replay(Position.from_rows(rows), order) for order in (moves, moves[::-1])]
    return max(replays, key=lambda result: (not result.fault, len(result.played))).lurd


def describe(error: Exception) -> str:
    """The error and its place in the submission, short enough for a row's `detail`."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    is_theirs = frame.filename != __file__ and not frame.filename.startswith("<")
    place = f"{Path(frame.filename).name}, line {frame.lineno}: " if is_theirs else ""
    return f"{place}{type(error).__name__}: {error}"


def main(folder: str, level_file: str) -> None:
    rows = Path(level_file).read_text("utf-8").replace("-", " ").splitlines()
    try:
        with redirect_stdout(sys.stderr):
            moves = moves_of(search(find_module(Path(folder).resolve()), rows))
    except Exception as error:
        sys.exit(describe(error))
    if moves is not None:
        print(in_playing_order(moves, rows))
    elif "$" in "".join(rows):  # else the level starts solved, and needs no answer
        print("unsolvable")


if __name__ == "__main__":
    main(*sys.argv[1:])
