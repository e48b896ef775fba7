"""Translate Tk's key names, which key files use, into what a terminal reports, and back.

A `Key` is the character typed, such as `w` or `+`, or else Textual's name, such as `pageup`.
"""

import re
import string

Key = str

# The first name of each key is the one shown on screen.
_NAMES: dict[Key, tuple[str, ...]] = {
    "up": ("Up", "KP_Up"),
    "down": ("Down", "KP_Down"),
    "left": ("Left", "KP_Left"),
    "right": ("Right", "KP_Right"),
    "escape": ("Esc", "Escape"),
    "backspace": ("BackSpace",),
    "enter": ("Enter", "Return", "KP_Enter"),
    "tab": ("Tab",),
    "delete": ("Delete", "KP_Delete"),
    "insert": ("Insert", "KP_Insert"),
    "home": ("Home", "KP_Home"),
    "end": ("End", "KP_End"),
    "pageup": ("PgUp", "Prior", "Page_Up", "KP_Prior"),
    "pagedown": ("PgDn", "Next", "Page_Down", "KP_Next"),
    " ": ("Space",),
    **{f"f{number}": (f"F{number}",) for number in range(1, 13)},
}
_PUNCTUATION_NAMES = """
    exclam quotedbl numbersign dollar percent ampersand apostrophe parenleft parenright asterisk
    plus comma minus period slash colon semicolon less equal greater question at bracketleft
    backslash bracketright asciicircum underscore grave braceleft bar braceright asciitilde
"""
_KEYS: dict[str, Key] = {
    **{name.lower(): key for key, names in _NAMES.items() for name in names},
    **dict(zip(_PUNCTUATION_NAMES.split(), string.punctuation, strict=True)),
    **{f"kp_{digit}": digit for digit in string.digits},
    **{"kp_add": "+", "kp_subtract": "-", "kp_multiply": "*", "kp_divide": "/"},
    **{"questiondown": "¿", "exclamdown": "¡"},
}
_LETTERS = {"ntilde": "ñ", "Ntilde": "Ñ", "ccedilla": "ç", "Ccedilla": "Ç"}
# A terminal sends Control-h, -i, -j and -m as BackSpace, Tab and Return, and Control-c interrupts.
_CONTROL = re.compile(r"(?:control|ctrl)[-+]([abd-gkln-z])")


def key_named(name: str) -> Key | None:
    """The key of that name, if a terminal has it. Case matters only in a letter."""
    if len(name) == 1:
        return name if name.isprintable() else None
    if control := _CONTROL.fullmatch(name.lower()):
        return f"ctrl+{control[1]}"
    return _LETTERS.get(name) or _KEYS.get(name.lower())


def label(key: Key) -> str:
    return _NAMES[key][0] if key in _NAMES else key.replace("ctrl+", "Ctrl-")
