"""Which key does what: the defaults, and the course's `key = ACTION` files."""

import re
from enum import Enum
from pathlib import Path

from batch.files.decoding import open_text, plain_spaces
from batch.files.errors import UserError, refuse_any
from batch.play.key_names import Key, key_named

MAX_CHARACTERS = 100_000


class Action(Enum):
    """What a key can do. The value is its word on screen."""

    UP = "up"
    LEFT = "left"
    DOWN = "down"
    RIGHT = "right"
    UNDO = "undo"
    REDO = "redo"
    HINT = "hint"
    RESTART = "restart"
    SAVE = "save a win"
    NEXT_LEVEL = "next level"
    PREV_LEVEL = "previous level"
    QUIT = "quit"


Bindings = dict[Key, Action]

_DEFAULT_KEYS = {
    Action.UP: ("up", "w"),
    Action.LEFT: ("left", "a"),
    Action.DOWN: ("down", "s"),
    Action.RIGHT: ("right", "d"),
    Action.UNDO: ("z", "backspace"),
    Action.REDO: ("y",),
    Action.HINT: ("h",),
    Action.RESTART: ("r",),
    Action.SAVE: ("v",),
    Action.NEXT_LEVEL: ("n", "pagedown"),
    Action.PREV_LEVEL: ("p", "pageup"),
    Action.QUIT: ("escape", "q"),
}
_OTHER_NAMES = {
    Action.UP: ("NORTE", "NORTH"),
    Action.LEFT: ("OESTE", "WEST"),
    Action.DOWN: ("SUR", "SOUTH"),
    Action.RIGHT: ("ESTE", "EAST"),
    Action.UNDO: ("DESHACER",),
    Action.REDO: ("REHACER",),
    Action.HINT: ("PISTA", "PISTAS", "SOLUCION", "SOLUCIÓN", "HINTS", "SOLUTION"),
    Action.RESTART: ("REINICIAR", "RESET"),
    Action.SAVE: ("GUARDAR",),
    Action.NEXT_LEVEL: ("PASAR_NIVEL",),
    Action.PREV_LEVEL: ("PREVIOUS_LEVEL",),
    Action.QUIT: ("SALIR", "EXIT"),
}
_ACTIONS = {name: action for action in Action for name in (action.name, *_OTHER_NAMES[action])}
_COMMENT = re.compile(r"(^|\s)#.*")


def with_defaults(chosen: Bindings) -> Bindings:
    """Give each action that has no key those of its default keys that are free."""
    left_out = [action for action in Action if action not in chosen.values()]
    return chosen | {
        key: action for action in left_out for key in _DEFAULT_KEYS[action] if key not in chosen
    }


def read_keys(path: Path) -> Bindings:
    """The file's keys, completed with defaults. The error lists its bad lines."""
    with open_text(path) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"{path}: a key file has at most {MAX_CHARACTERS:,} characters")
    chosen: Bindings = {}
    faults = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            _bind(chosen, _COMMENT.sub("", plain_spaces(line)).strip())
        except UserError as fault:
            faults.append(f"{path}, line {number}: {fault}")
    refuse_any(faults)
    return with_defaults(chosen)


def _bind(chosen: Bindings, line: str) -> None:
    if not line:
        return
    key_name, _, action_name = (part.strip() for part in line.rpartition("="))
    if not key_name or not action_name:
        raise UserError(f"expected `key = ACTION`, not {line[:40]!r}")
    if (key := key_named(key_name)) is None:
        raise UserError(
            f"a terminal has no key {key_name[:40]!r}; "
            "use a character, or a Tk name such as Up, Escape or BackSpace"
        )
    if (action := _ACTIONS.get(action_name.upper())) is None:
        known = ", ".join(action.name for action in Action)
        raise UserError(
            f"unknown action {action_name[:40]!r}; the actions are {known}, or their Spanish names"
        )
    if chosen.setdefault(key, action) is not action:
        raise UserError(f"{key_name} is already the key for {chosen[key].value}")
