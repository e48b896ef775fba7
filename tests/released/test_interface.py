import json

import pytest

from tests.released import interface


@pytest.fixture
def released(release):
    return json.loads((release / "interface.json").read_text(encoding="utf-8"))


def test_every_command_keeps_its_options_and_requires_no_new_one(released):
    today = interface.commands()
    for command, options in released["commands"].items():
        assert {name: today[command].get(name) for name in options} == options
        added = today[command].keys() - options.keys()
        assert [name for name in added if today[command][name]["required"]] == []


def test_every_function_keeps_its_arguments_and_requires_no_new_one(released):
    today = interface.signatures()
    for function, arguments in released["signatures"].items():
        positional = [argument for argument in arguments if argument[1] != "KEYWORD_ONLY"]
        assert today[function][: len(positional)] == positional
        assert [argument for argument in arguments if argument not in today[function]] == []
        added = [argument for argument in today[function] if argument not in arguments]
        assert [name for name, _, default in added if default == '"required"'] == []


def test_every_class_keeps_its_members(released):
    today = interface.members()
    for name, members in released["members"].items():
        assert set(members) <= set(today[name]), name
