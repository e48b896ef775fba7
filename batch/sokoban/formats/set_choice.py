"""Chooses the symbol set of a file by its first boards, or says why none can be chosen."""

from collections.abc import Sequence

from batch.sokoban.formats.raw_level import RawLevel
from batch.sokoban.formats.role_guess import guess_option
from batch.sokoban.formats.shapes import MOST_SYMBOLS
from batch.sokoban.formats.symbols import SYMBOL_SETS, SymbolSet

_MOST_CHARACTERS_SHOWN = 10


def fitting_sets(sample: Sequence[RawLevel]) -> list[str]:
    """The names of the sets that make valid levels of these boards; XSB alone, if it is one.

    A set is passed over if an earlier or better one makes the same levels of the same boards.
    """
    readings = {name: valid_levels(sample, symbols) for name, symbols in SYMBOL_SETS.items()}
    best: dict[str, set[tuple[int, str]]] = {}
    for name, levels in sorted(readings.items(), key=lambda item: -len(item[1])):
        if levels and not any(levels <= better for better in best.values()):
            best[name] = levels
    return ["xsb"] if "xsb" in best else list(best)


def valid_levels(sample: Sequence[RawLevel], symbols: SymbolSet) -> set[tuple[int, str]]:
    """The line and `level_id` of each board that is valid in these symbols."""
    levels = (raw.in_symbols(symbols).to_level() for raw in sample if not _unknown([raw], symbols))
    return {(level.line, level.level_id) for level in levels if not level.defects}


def advice(sample: Sequence[RawLevel], symbols: SymbolSet) -> str:
    """The characters that were not understood and an option to try; nothing if all were."""
    unknown = _unknown(sample, symbols)
    shown = ", ".join(map(repr, unknown[:_MOST_CHARACTERS_SHOWN]))
    cause = f"unknown symbols {shown}" if unknown else "no board is valid"
    if names := fitting_sets(sample):
        return f"{cause}; try " + " or ".join(f"--symbols {name}" for name in names)
    if not unknown:
        return ""
    if option := guess_option(sample):
        return f"{cause}; check each role of this guess: {option}"
    for name, other in SYMBOL_SETS.items():
        if not _unknown(sample, other):
            return f"{cause}; --symbols {name} has them, and will show what else is wrong"
    return f'{cause}; name their roles, as in --symbols "wall=X goal=G box=B player=M"'


def is_like_a_level(sample: Sequence[RawLevel]) -> bool:
    """Whether invalid boards are meant as levels, unlike a maze, a table of numbers or a logo."""
    return any(map(_has_known_pieces, sample)) or bool(guess_option(sample))


def _has_known_pieces(raw: RawLevel) -> bool:
    if any(row.fault for row in raw.rows):  # those that were too large have lost their text
        return any(row.fault and row.has_pieces and not row.written for row in raw.rows)
    squares = {*"".join(row.text for row in raw.rows)}
    if len(squares) > MOST_SYMBOLS:  # a diagram with words beside it
        return any({*"@+"} & {*row.text.rpartition("#")[0]} for row in raw.rows)
    return "#" in squares and not squares.isdisjoint("$.*@+")


def _unknown(sample: Sequence[RawLevel], symbols: SymbolSet) -> list[str]:
    squares = "".join([symbols.squares(row.written) for raw in sample for row in raw.rows])
    return [char for char in dict.fromkeys(squares) if char not in {*symbols.characters, "\t"}]
