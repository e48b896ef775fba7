"""The arguments and options of every command that reads levels."""

from typing import Annotated

import typer

from batch.sokoban.formats.symbols import SYMBOL_SETS

Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATHS",
        help="Level files or folders; - is standard input.  "
        "[default: ./levels, else the starter levels]",
    ),
]
Levels = Annotated[
    str | None, typer.Option(metavar="1-10,23", help="Only these levels of each file.")
]
Symbols = Annotated[
    str | None,
    typer.Option(
        metavar="SET",
        help=f"How the boards are written: {', '.join(SYMBOL_SETS)}, or roles as in "
        '"wall=X box=B".  [default: the set that fits each file]',
    ),
]
Field = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="The field of a JSON, Parquet or CSV record that has the board, with dots for "
        "nesting.  [default: the only one with boards]",
    ),
]
MovesField = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="The field that has the moves.  [default: the only one with moves]"
    ),
]
