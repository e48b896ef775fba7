"""The options that `maze` and `maze-stats` share, and how they combine with a config file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from batch.commands.console import notice
from batch.files.errors import UserError
from batch.maze.config import Config
from batch.maze.core.forty_two import MIN_HEIGHT, MIN_WIDTH, has_room_for_42
from batch.maze.maze import DEFAULT_ALGORITHM
from batch.maze.spec import (
    DEFAULT_ENTRY,
    DEFAULT_HEIGHT,
    DEFAULT_WIDTH,
    MazeSpec,
    Point,
    SpecError,
    read_point,
)
from batch.records.maze_rows import Mode

Width = Annotated[int | None, typer.Option(metavar="N", help="Columns.  [default: 20]")]
Height = Annotated[int | None, typer.Option(metavar="N", help="Rows.  [default: 15]")]
Entry = Annotated[str | None, typer.Option(metavar="X,Y", help="The entry.  [default: 0,0]")]
Exit = Annotated[str | None, typer.Option(metavar="X,Y", help="The exit.  [default: bottom right]")]
ConfigFile = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="The assignment's config; flags override it."),
]

_SIZE = re.compile(r"\s*([0-9]{1,18})\s*[xX\u00d7]\s*([0-9]{1,18})\s*")


@dataclass(frozen=True)
class SpecFlags:
    """The flags that shape a maze, as they were typed."""

    sizes: Sequence[str]
    width: int | None
    height: int | None
    entry: str | None
    exit: str | None


def mode_option(help_text: str) -> Any:
    return typer.Option(metavar="perfect|braided", case_sensitive=False, help=help_text)


def choose_specs(
    flags: SpecFlags, config: Config | None, modes: Sequence[Mode], *, our_42: bool = True
) -> tuple[MazeSpec, ...]:
    """A checked spec for each size: from the flags, else the config, else the defaults."""
    sizes = _choose_sizes(flags, config)
    entry = _choose_point("entry", flags.entry, config) or DEFAULT_ENTRY
    exit = _choose_point("exit", flags.exit, config)
    specs = tuple(MazeSpec.of(*size, entry, exit) for size in dict.fromkeys(sizes))
    try:
        for spec in specs:
            spec.check(modes, our_42=our_42)
    except SpecError as error:
        field = error.field
        by_size = flags.sizes and field in ("width", "height")
        if config and field and getattr(flags, field) is None and not by_size:
            raise UserError(f"{config.place_of(field.upper())}: {error}") from None
        raise
    return specs


def choose_modes(
    flags: Sequence[Mode] | None, config: Config | None, default: Sequence[Mode]
) -> tuple[Mode, ...]:
    if not flags and config:
        if mode := config.mode():
            return (mode,)
        notice(f"{config.path} has no PERFECT, which the assignment requires.")
    return tuple(mode for mode in Mode if mode in (flags or default))


def configured_algorithm(config: Config | None) -> str:
    return (config and config.algorithm(notice)) or DEFAULT_ALGORITHM


def choose_seed(flag: int | None, config: Config | None, default: int, key: str = "SEED") -> int:
    seed = config.seed(key, notice) if flag is None and config else flag
    return default if seed is None else seed


def notify_omissions(specs: Sequence[MazeSpec], config: Config | None) -> None:
    if config and (keys := config.unknown_keys()):
        notice(f"{config.path}: ignored unknown keys: {', '.join(keys)[:400]}")
    if small := [spec.size for spec in specs if not has_room_for_42(spec.width, spec.height)]:
        notice(
            f"Too small for the 42, which needs {MIN_WIDTH}x{MIN_HEIGHT} and is left out: "
            f"{', '.join(small)}."
        )


def _choose_sizes(flags: SpecFlags, config: Config | None) -> list[tuple[int, int]]:
    if flags.sizes:
        if flags.width is not None or flags.height is not None:
            raise UserError("give either --size or --width and --height, not both")
        return [_read_size(size) for size in flags.sizes]
    width, height = flags.width, flags.height
    if width is None:
        width = config.integer("WIDTH") if config else DEFAULT_WIDTH
    if height is None:
        height = config.integer("HEIGHT") if config else DEFAULT_HEIGHT
    return [(width, height)]


def _read_size(text: str) -> tuple[int, int]:
    if not (found := _SIZE.fullmatch(text)):
        raise UserError(f"--size takes a width and a height, such as 20x15, not {text!r}")
    return int(found[1]), int(found[2])


def _choose_point(name: str, flag: str | None, config: Config | None) -> Point | None:
    if flag is None:
        return config.point(name.upper()) if config else None
    if not (point := read_point(flag)):
        raise UserError(f"--{name} takes a column and a row, such as 3,0, not {flag!r}")
    return point
