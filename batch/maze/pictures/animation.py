"""A GIF of one maze being carved and then braided."""

import io
from collections.abc import Iterator
from math import ceil
from pathlib import Path

from PIL import Image

from batch.files.errors import UserError
from batch.files.outputs import FileKind, opens_with
from batch.maze.core.forty_two import cells_of_42
from batch.maze.core.sides import ALL_WALLS, opposite
from batch.maze.maze import Maze, neighbour, run_generator
from batch.maze.pictures.board import Board, Mark, board_of, legend_of
from batch.maze.pictures.layout import lay_out
from batch.maze.pictures.raster import paint
from batch.maze.spec import MazeSpec
from batch.records.maze_rows import Mode

MAX_ANIMATED_SIDE = 100
CARVING_FRAMES, BRAIDING_FRAMES = 60, 32
CARVING_MS, BRAIDING_MS, PAUSE_MS = 70, 160, 2000
PALETTE_SIZE = 64

GIF = FileKind("a GIF picture", opens_with(b"GIF8"))


def check_animation(path: Path, spec: MazeSpec) -> None:
    if path.suffix.lower() != ".gif":
        raise UserError(f"cannot animate {path}: an animation's name ends in .gif")
    if max(spec.width, spec.height) > MAX_ANIMATED_SIDE:
        limit = f"{MAX_ANIMATED_SIDE}x{MAX_ANIMATED_SIDE}"
        raise UserError(f"cannot animate a {spec.size} maze: the limit is {limit}")


def animation_bytes(spec: MazeSpec, algorithm: str, mode: Mode, seed: int) -> bytes:
    boards, durations = zip(*animation_frames(spec, algorithm, mode, seed), strict=True)
    legend = legend_of(boards)
    # One palette for all frames, from the fullest, so that only what changes is stored.
    fullest = max(boards, key=lambda board: sum(map(len, board.marks.values())))
    sample = paint(lay_out([fullest], legend))
    palette = sample.quantize(PALETTE_SIZE, Image.Quantize.MAXCOVERAGE)
    scenes = [lay_out([board], legend) for board in boards]
    height = max(scene.height for scene in scenes)  # a caption may take one more line
    first, *rest = (
        paint(scene._replace(height=height)).quantize(palette=palette, dither=Image.Dither.NONE)
        for scene in scenes
    )
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=list(durations), loop=0)
    return file.getvalue()


def animation_frames(
    spec: MazeSpec, algorithm: str, mode: Mode, seed: int
) -> Iterator[tuple[Board, int]]:
    """Each frame's board, and how many milliseconds it shows."""
    openings = run_generator(spec, algorithm, mode, seed).openings()
    glyph = cells_of_42(spec.width, spec.height)
    carved = spec.width * spec.height - len(glyph) - 1
    stops = {*_stops(0, carved, CARVING_FRAMES), *_stops(carved, len(openings), BRAIDING_FRAMES)}
    walls = bytearray([ALL_WALLS]) * (spec.width * spec.height)
    for done, (x, y, side) in enumerate(openings, start=1):
        other_x, other_y = neighbour((x, y), side)
        walls[y * spec.width + x] ^= 1 << side
        walls[other_y * spec.width + other_x] ^= 1 << opposite(side)
        if done not in stops:
            continue
        maze = Maze(spec.width, spec.height, bytes(walls), spec.entry, spec.exit)
        title = f"{algorithm}, seed {seed}: "
        if done < carved:
            marks = {Mark.FORTY_TWO: glyph, Mark.ENTRY: [spec.entry], Mark.EXIT: [spec.exit]}
            yield Board(maze, title + "carving", f"passages: {done} of {carved}", marks), CARVING_MS
        elif done == carved:
            yield board_of(maze, title + "perfect"), PAUSE_MS
        elif done < len(openings):
            yield board_of(maze, title + "braiding"), BRAIDING_MS
        else:
            yield board_of(maze, title + "braided"), PAUSE_MS


def _stops(start: int, end: int, frames: int) -> range:
    """At most `frames` evenly spaced counts of openings after `start`, one of them `end`."""
    return range(end, start, -max(1, ceil((end - start) / frames)))
