"""The table of commands, and the Typer app made from it."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from batch.commands.exits import guarded
from batch.commands.outputs import CommandWithUserPaths
from batch.version import VERSION

# A command's name -> its module below this package. The module has a function of the command's
# name, and may have an EPILOG for its help.
COMMANDS: dict[str, str] = {
    "solve-all": "sokoban.solve_all",
    "verify": "sokoban.verify",
    "optimize": "sokoban.optimize",
    "make-levels": "sokoban.make_levels",
    "level-stats": "sokoban.level_stats",
    "get-levels": "sokoban.get_levels",
    "play": "sokoban.play",
    "maze-stats": "maze.stats",
    "maze": "maze.draw",
    "maze-check": "maze.check",
    "maze-grade": "maze.grade",
    "report": "report",
    "compare": "sokoban.compare",
}


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """Make the app. When `arguments` name a command, only that command is imported."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_top_level)
    names = arguments[:1] if arguments and arguments[0] in COMMANDS else COMMANDS
    for name in names:
        module = import_module(f"batch.commands.{COMMANDS[name]}")
        command = getattr(module, name.replace("-", "_"))
        summary = (command.__doc__ or "").partition("\n")[0]  # Typer would cut it short
        epilog = getattr(module, "EPILOG", None)
        register = app.command(name, cls=CommandWithUserPaths, short_help=summary, epilog=epilog)
        register(guarded(command))
    return app


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(f"puzzle-batch {VERSION}")
        raise typer.Exit


def _top_level(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Solve Sokoban levels and measure mazes in bulk."""
