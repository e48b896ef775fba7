"""Chooses a file's format and symbols by its content, never by its name."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import IO

from batch.files.decoding import decode_stream
from batch.sokoban.formats.datasets.csv_records import is_csv, read_csv
from batch.sokoban.formats.datasets.json_records import is_json, read_json
from batch.sokoban.formats.datasets.parquet_records import is_parquet, read_parquet
from batch.sokoban.formats.level_file import NO_LEVEL, FormatError, LevelFile, NoLevelsError
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.formats.pddl import is_pddl, read_pddl
from batch.sokoban.formats.puzzlescript import is_puzzlescript, read_puzzlescript
from batch.sokoban.formats.raw_level import RawLevel
from batch.sokoban.formats.set_choice import advice, fitting_sets, is_like_a_level
from batch.sokoban.formats.slc import is_slc, read_slc
from batch.sokoban.formats.symbols import SYMBOL_SETS, XSB, parse_symbols
from batch.sokoban.formats.text.reader import is_text, read_text

HEAD_SIZE = 1 << 14
SAMPLE_LEVELS = 20

Reader = Callable[[LevelFile], Iterator[RawLevel]]

# A test on the start of a file, and the reader for files that pass it. The first to find a level
# reads the file.
FORMATS: list[tuple[Callable[[str], bool], Reader]] = [
    (is_parquet, read_parquet),
    (is_slc, read_slc),
    (is_json, read_json),
    (is_pddl, read_pddl),
    (is_puzzlescript, read_puzzlescript),
    (is_csv, read_csv),
    (is_text, read_text),
]


def read_raw_levels(
    stream: IO[bytes], options: ReadOptions, is_in_folder: bool
) -> Iterator[RawLevel | str]:
    """The levels in a seekable stream, and any notice about their symbols.

    Raises `NoLevelsError` if it has none, and `FormatError` where it cannot go on.
    """
    text = decode_stream(stream, newline="")
    try:
        # A CRLF file converted to CRLF once more would seem to have a blank line after every row.
        is_doubled = "\r\r\n" in text.read(HEAD_SIZE)
        text.seek(0)
        text.reconfigure(newline="\n" if is_doubled else None)
        head = text.read(HEAD_SIZE)
        symbols = parse_symbols(options.symbols) if options.symbols else XSB
        file = LevelFile(text, head, options, symbols, is_in_folder)
        read, first, rest = _first_level(file)
        if first.to_level().defects:
            yield from _with_chosen_symbols(file, read, chain([first], rest))
        else:
            yield first
            yield from rest
    finally:
        if not text.closed:
            text.detach()


def _first_level(file: LevelFile) -> tuple[Reader, RawLevel, Iterator[RawLevel]]:
    """The file's reader, its first level, and the others."""
    reasons = []
    for read in (read for matches, read in FORMATS if matches(file.head)):
        file.text.seek(0)
        try:
            levels = read(file)
            if first := next(levels, None):
                return read, first, levels
        except NoLevelsError as error:
            reasons.append(error)
    raise reasons[0] if reasons else NoLevelsError(NO_LEVEL)


def _with_chosen_symbols(
    file: LevelFile, read: Reader, levels: Iterator[RawLevel]
) -> Iterator[RawLevel | str]:
    """Read a file whose first board is invalid, which may be the fault of the symbols."""
    sample: list[RawLevel] = []
    with suppress(FormatError):  # it is raised again below, after the levels before it
        sample += islice(levels, SAMPLE_LEVELS)
    names = fitting_sets(sample)
    if len(names) == 1 and names != ["xsb"] and not file.options.symbols:
        file = replace(file, symbols=SYMBOL_SETS[names[0]])
        yield f"read with --symbols {names[0]}"
    elif all(raw.to_level().defects for raw in sample):
        if file.is_in_folder and not names and not is_like_a_level(sample):
            raise NoLevelsError(NO_LEVEL)
        if message := advice(sample, file.symbols):
            yield message
    file.text.seek(0)
    yield from read(file)
