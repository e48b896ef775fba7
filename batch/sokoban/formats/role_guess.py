"""Guesses the roles of unknown symbols, to offer as an option. No file is read by a guess."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import permutations

from batch.sokoban.formats.raw_level import RawLevel
from batch.sokoban.formats.symbols import ROLES, SymbolSet, format_option, unspaced

_PIECES = ("goal", "box", "player", "box-on-goal", "player-on-goal")
# Where the boards do not tell two roles apart, these usual characters do.
_USUAL = {
    "goal": ".GTDOEgtdoe?",
    "box": "$BCJXbcjx*",
    "player": "@PSMApsma&",
    "box-on-goal": "*",
    "player-on-goal": "+",
}
_MOST_TRIED = 20

_Roles = dict[str, str]


def guess_option(sample: Sequence[RawLevel]) -> str:
    """A `--symbols` option that makes a valid level of one of these boards, if one is found."""
    boards = [[unspaced(row.written) for row in raw.rows] for raw in sample]
    counts = [Counter("".join(rows).replace("\t", "")) for rows in boards]
    choices = [
        outline | pieces
        for outline in _outlines([rows for rows in boards if len(rows) > 2])
        for pieces in _piece_roles(counts, "".join(outline.values()))
        if any(_is_balanced(pieces, count) for count in counts)
    ]
    for roles in sorted(choices, key=lambda roles: _rank(roles, boards, counts))[:_MOST_TRIED]:
        if any(not raw.in_symbols(SymbolSet(roles)).to_level().defects for raw in sample):
            return format_option(roles)
    return ""


def _outlines(boards: list[list[str]]) -> Iterator[_Roles]:
    """Walls and floors to try. The outside may have a symbol of its own, or that of the floor."""
    edges = [rows[0] + rows[-1] + "".join(row.strip()[:1] for row in rows) for rows in boards]
    outer = "".join(dict.fromkeys("".join(edges).replace(" ", "").replace("\t", "")))
    squares = Counter(char for rows in boards for row in rows for char in row.strip())
    inner = [char for char, _ in squares.most_common() if char not in outer]
    if not 0 < len(outer) <= 3 or not inner:
        return
    for wall in outer, outer + inner[0].strip():
        if floors := [char for char in inner if char not in wall]:
            yield {"wall": wall, "floor": " " if " " in floors else floors[0]}
    for floor in outer:
        yield {"wall": outer.replace(floor, "") or inner[0].strip() or "#", "floor": floor}


def _piece_roles(counts: Sequence[Counter[str]], taken: str) -> Iterator[_Roles]:
    chars = [char for char in sum(counts, Counter[str]()) if char not in taken + " "]
    if 3 <= len(chars) <= len(_PIECES):
        for roles in permutations(_PIECES, len(chars)):
            if "player" in roles:
                yield dict(zip(roles, chars, strict=True))


def _rank(roles: _Roles, boards: list[list[str]], counts: list[Counter[str]]) -> tuple[int, ...]:
    """Lower is likelier: the counts are right, no box starts in a corner, the symbols are usual."""
    balanced = sum(_is_balanced(roles, count) for count in counts)
    cornered = sum(_has_cornered_box(roles, rows) for rows in boards)
    usual = sum(roles[role] in chars for role, chars in _USUAL.items() if role in roles)
    as_in_xsb = sum(ROLES[role][0] in roles[role] for role in roles)
    on_goals = sum(count[roles.get(role, "")] for count in counts for role in _PIECES[3:])
    return -balanced, cornered, -as_in_xsb, -usual, on_goals


def _is_balanced(roles: _Roles, count: Counter[str]) -> bool:
    goals, boxes, players, _, on_goal = (count[roles.get(role, "")] for role in _PIECES)
    return players + on_goal == 1 and 0 < boxes == goals + on_goal


def _has_cornered_box(roles: _Roles, rows: list[str]) -> bool:
    def is_wall(y: int, x: int) -> bool:
        return rows[y][x : x + 1] in roles["wall"]

    return any(
        (is_wall(y - 1, x) or is_wall(y + 1, x)) and (is_wall(y, x - 1) or is_wall(y, x + 1))
        for y in range(1, len(rows) - 1)
        for x, char in enumerate(rows[y])
        if char == roles.get("box")
    )
