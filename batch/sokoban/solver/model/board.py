"""The part of a level that never moves, and the words that the whole solver uses.

square    an index into the padded grid, row by row
side      0 up, 1 right, 2 down, 3 left; `side ^ 2` is the opposite one
floor     the squares that the player could reach if there were no boxes
region    floor that the player can walk round without moving a box
position  the boxes and the player; a state is a position that has been stored
target    where a search wants a box: a goal when pushing, a start square when pulling
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64, u64

from batch.sokoban.solver.containers.arrays import NONE, WORD_BITS, bit, filled

FREE: Final = 0
WALL: Final = 1
BOX: Final = 3  # odd like WALL, so `content & 1` says that a square is blocked

LETTERS: Final = "urdl"
SQUARE_BITS: Final = 14
SQUARE_MASK: Final = (1 << SQUARE_BITS) - 1


def _random_keys(count: i64) -> vec[i64]:
    """Zobrist keys of 62 bits, from SplitMix64."""
    keys = vec[i64]()
    state: u64 = 0
    for _turn in range(count):
        state = (state + 0x9E3779B97F4A7C15) & 0xFFFFFFFFFFFFFFFF
        mixed = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & 0xFFFFFFFFFFFFFFFF
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & 0xFFFFFFFFFFFFFFFF
        keys = append(keys, i64((mixed ^ (mixed >> 31)) >> 2))
    return keys


_KEYS: Final = _random_keys(2 << SQUARE_BITS)


class Board:
    def __init__(self, rows: list[str]) -> None:
        width: i64 = max(len(row) for row in rows) + 2
        size: i64 = width * (len(rows) + 2)
        if size > SQUARE_MASK:
            raise ValueError("the board is too large for the solver")
        border = "#" * width
        symbols = border + "".join([f"#{row}".ljust(width, "#") for row in rows]) + border

        self.width: Final = width
        self.size: Final = size
        self.steps: Final = vec[i64]([-width, 1, width, -1])
        self.rows: Final = vec[i64]([square // width for square in range(size)])
        self.columns: Final = vec[i64]([square % width for square in range(size)])
        self.player: Final[i64] = max(symbols.find("@"), symbols.find("+"))
        self.grid: Final = _grid(symbols, self.player, self.steps)
        self.floor: Final = _floor_holding(" .$*@+", symbols, self.grid)
        self.boxes: Final = _floor_holding("$*", symbols, self.grid)
        self.goals: Final = _floor_holding(".*+", symbols, self.grid)
        self.out_of_reach: Final = _out_of_reach(symbols, self.grid, width)
        self.box_keys: Final = _KEYS[:size]
        self.player_keys: Final = _KEYS[size : 2 * size]

        # A set of squares packs into words, one bit for each floor square.
        self.word_count: Final[i64] = (len(self.floor) + WORD_BITS - 1) // WORD_BITS
        self.word_of: Final = filled(size, NONE)
        self.bit_of: Final = filled(size, 0)
        for index in range(len(self.floor)):
            self.word_of[self.floor[index]] = index // WORD_BITS
            self.bit_of[self.floor[index]] = bit(index % WORD_BITS)

    def starts_solved(self) -> bool:
        return list(self.boxes) == list(self.goals)

    def gap(self, one: i64, other: i64) -> i64:
        """The steps between two squares if there were no walls."""
        down = self.rows[one] - self.rows[other]
        across = self.columns[one] - self.columns[other]
        return max(down, -down) + max(across, -across)

    def pack(self, squares: vec[i64]) -> vec[i64]:
        words = filled(self.word_count, 0)
        for square in squares:
            words[self.word_of[square]] |= self.bit_of[square]
        return words

    def marks(self, squares: vec[i64]) -> vec[i64]:
        """A grid that holds 1 on these squares and 0 elsewhere."""
        marks = filled(self.size, 0)
        for square in squares:
            marks[square] = 1
        return marks


def flood(grid: vec[i64], seed: i64, steps: vec[i64], new: i64) -> vec[i64]:
    """Write `new` over the seed and the like squares connected to it, and return them all."""
    old = grid[seed]
    grid[seed] = new
    found = vec[i64]([seed])
    visited: i64 = 0
    while visited < len(found):
        for step in steps:
            square = found[visited] + step
            if 0 <= square < len(grid) and grid[square] == old:
                grid[square] = new
                found = append(found, square)
        visited += 1
    return found


def _grid(symbols: str, player: i64, steps: vec[i64]) -> vec[i64]:
    grid = filled(len(symbols), WALL)
    drawn = vec[i64]([i64(WALL) if symbol == "#" else i64(FREE) for symbol in symbols])
    for square in flood(drawn, player, steps, WALL):
        grid[square] = FREE
    return grid


def _floor_holding(wanted: str, symbols: str, grid: vec[i64]) -> vec[i64]:
    squares = vec[i64]()
    for square in range(len(grid)):
        if grid[square] == FREE and symbols[square] in wanted:
            squares = append(squares, square)
    return squares


def _out_of_reach(symbols: str, grid: vec[i64], width: i64) -> str:
    """Name a lone box or goal that is walled off, which makes the level unsolvable."""
    for square in range(len(grid)):
        if grid[square] == WALL and symbols[square] in "$.":
            thing = "box" if symbols[square] == "$" else "goal"
            return f"the {thing} at row {square // width}, column {square % width} is walled off"
    return ""
