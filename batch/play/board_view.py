"""Draw a position, two characters a square, with shapes that need no colour."""

from typing import NamedTuple

from rich.text import Text
from textual.reactive import reactive
from textual.widget import Widget

from batch.sokoban.rules import Position


class Tile(NamedTuple):
    shape: str
    style: str


TILE_WIDTH = 2
_TILES = {
    "#": Tile("██", "#7d8590"),
    " ": Tile("  ", ""),
    ".": Tile("<>", "bold #ff7b72"),
    "$": Tile("[]", "bold #000000 on #e3b341"),
    "*": Tile("**", "bold #000000 on #56d364"),
    "@": Tile("@@", "bold #79c0ff"),
    "+": Tile("@>", "bold #ff7b72"),
}
_LEGEND = {"@": "you", "$": "box", ".": "goal", "*": "box on goal", "+": "you on goal"}


def legend() -> list[Text]:
    return [Text.assemble(_TILES[symbol], " ", words) for symbol, words in _LEGEND.items()]


def draw(position: Position, columns: int, lines: int) -> Text:
    """The part of the board round the player that fits in a window, centred in it."""
    rows = position.to_rows()
    player_x, player_y = position.player
    xs = _in_view(max(map(len, rows)), columns // TILE_WIDTH, player_x)
    ys = _in_view(len(rows), lines, player_y)
    margin = " " * ((columns - len(xs) * TILE_WIDTH) // 2)
    drawn = (
        Text.assemble(margin, *(_TILES[symbol] for symbol in rows[y][xs.start : xs.stop]))
        for y in ys
    )
    return Text("\n" * ((lines - len(ys)) // 2), no_wrap=True) + Text("\n").join(drawn)


def _in_view(squares: int, room: int, player: int) -> range:
    first = max(0, min(player - room // 2, squares - room))
    return range(first, min(first + room, squares))


class BoardView(Widget):
    position: reactive[Position | None] = reactive(None)

    def render(self) -> Text:
        return draw(self.position, *self.size) if self.position else Text()
