import pytest

from batch.files.errors import UserError
from batch.play.key_names import key_named
from batch.play.keys import Action, read_keys, with_defaults

TEXT = "# mis teclas\nñ = SOLUCIÓN\n\nBackSpace = DESHACER\nW = norte  # arriba\n= = Redo\n"


def keys_from(tmp_path, content):
    path = tmp_path / "teclas.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_keys(path)


def keys_for(bindings, action):
    return [key for key in bindings if bindings[key] is action]


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.rstrip(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode("cp1252"),
        TEXT.encode("utf-16"),
        TEXT.replace(" = ", "="),
        TEXT.replace(" ", "\xa0"),
        TEXT.replace(" ", "\t"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    chosen = {"ñ": Action.HINT, "backspace": Action.UNDO, "W": Action.UP, "=": Action.REDO}
    assert keys_from(tmp_path, content) == with_defaults(chosen)


def test_an_action_left_out_keeps_the_default_keys_that_are_free(tmp_path):
    bindings = keys_from(tmp_path, "z = PISTA\ny = NORTE\n")
    assert keys_for(bindings, Action.HINT) == ["z"]
    assert keys_for(bindings, Action.UP) == ["y"]
    assert keys_for(bindings, Action.UNDO) == ["backspace"]
    assert keys_for(bindings, Action.REDO) == []
    assert keys_for(bindings, Action.LEFT) == ["left", "a"]


def test_every_action_has_a_default_key():
    assert set(with_defaults({}).values()) == set(Action)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("w", "w"),
        ("W", "W"),
        ("ESCAPE", "escape"),
        ("Return", "enter"),
        ("Prior", "pageup"),
        ("space", " "),
        ("question", "?"),
        ("underscore", "_"),
        ("numbersign", "#"),
        ("KP_8", "8"),
        ("F12", "f12"),
        ("Ntilde", "Ñ"),
        ("Control-z", "ctrl+z"),
        ("Control-c", None),
        ("Shift_L", None),
    ],
)
def test_tk_names(name, key):
    assert key_named(name) == key


def test_each_bad_line_is_reported_with_its_number(tmp_path):
    with pytest.raises(UserError) as error:
        keys_from(
            tmp_path, "w = NORTE\n\nw NORTE\nArriba = NORTE\nx = SALTAR\nw = SUR\nw = UP\nv ="
        )
    causes = ["3: expected", "4: a terminal has no key 'Arriba'", "5: unknown action 'SALTAR'"]
    causes += ["6: w is already the key for up", "8: expected"]
    for line, cause in zip(str(error.value).split("\n"), causes, strict=True):
        assert line.startswith(f"{tmp_path / 'teclas.txt'}, line {cause}")


def test_some_other_file_gets_a_short_message(tmp_path):
    with pytest.raises(UserError, match=r"line 20: .*\nand 480 more$"):
        keys_from(tmp_path, "words\n" * 500)
    with pytest.raises(UserError, match="at most 100,000 characters"):
        keys_from(tmp_path, "words\n" * 50_000)
