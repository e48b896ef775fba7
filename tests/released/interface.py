"""Describes what programs rely on. At a release: `python interface.py > interface.json`."""

import dataclasses
import enum
import inspect
import json

import typer

from batch import api
from batch.commands.app import build_app


def commands():
    """Each command's options by flag, and its arguments by position."""
    group = typer.main.get_command(build_app())
    return {name: dict(_parameters(command)) for name, command in group.commands.items()}


def _parameters(command):
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        shape = {
            "default": None if each.default is None else str(each.default),
            "required": each.required,
            "repeatable": each.multiple or each.nargs < 0,
            "flag": getattr(each, "is_flag", False),
        }
        for name in [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts:
            yield name, shape


def signatures():
    """The arguments of each function and constructor of the API, in order."""
    return {
        name: [_argument(each) for each in inspect.signature(thing).parameters.values()]
        for name in api.__all__
        if not isinstance(thing := getattr(api, name), enum.EnumType) and name != "UserError"
    }


def _argument(parameter):
    default = parameter.default
    if default is parameter.empty:
        default = "required"
    elif callable(default):
        default = "a function"
    return [parameter.name, parameter.kind.name, json.dumps(default)]


def members():
    """The public attributes of each class of the API, and the text of each enum's members."""
    classes = {name: thing for name in api.__all__ if inspect.isclass(thing := getattr(api, name))}
    return {name: sorted(_members(thing)) for name, thing in classes.items()}


def _members(kind):
    if issubclass(kind, enum.Enum):
        return {f"{member.name}={member.value}" for member in kind}
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    return {name for name in (*vars(kind), *(field.name for field in fields)) if name[0] != "_"}


if __name__ == "__main__":
    print(json.dumps({"commands": commands(), "signatures": signatures(), "members": members()}))
