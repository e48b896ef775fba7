"""Find the cells at which a grid of walls breaks the assignment's rules."""

from mypy_extensions import i64

from batch.maze.core.grid import Grid, centres_open_block, walls_facing
from batch.maze.core.sides import ALL_WALLS, EAST_WALL, NORTH_WALL, SOUTH_WALL, WEST_WALL


def incoherent_cells(grid: Grid) -> list[tuple[int, int]]:
    """Cells that disagree with a neighbour about the wall between them."""
    found: list[tuple[int, int]] = []
    for y in range(grid.height):
        for x in range(grid.width):
            cell = grid.cell_at(x, y)
            disputed = i64(grid.walls[cell]) ^ walls_facing(grid.walls, grid.stride, cell)
            if disputed & (ALL_WALLS ^ _border_sides(grid, x, y)):
                found.append((x, y))
    return found


def border_holes(grid: Grid) -> list[tuple[int, int]]:
    """Cells that are open to the outside."""
    found: list[tuple[int, int]] = []
    for y in range(grid.height):
        for x in range(grid.width):
            if _border_sides(grid, x, y) & (ALL_WALLS ^ i64(grid.walls[grid.cell_at(x, y)])):
                found.append((x, y))
    return found


def open_block_centres(grid: Grid) -> list[tuple[int, int]]:
    """The middle cell of each 3x3 block that has no inner wall."""
    found: list[tuple[int, int]] = []
    for y in range(1, grid.height - 1):
        for x in range(1, grid.width - 1):
            if centres_open_block(grid.walls, grid.stride, grid.cell_at(x, y)):
                found.append((x, y))
    return found


def _border_sides(grid: Grid, x: i64, y: i64) -> i64:
    sides: i64 = 0
    if y == 0:
        sides |= NORTH_WALL
    if x == grid.width - 1:
        sides |= EAST_WALL
    if y == grid.height - 1:
        sides |= SOUTH_WALL
    if x == 0:
        sides |= WEST_WALL
    return sides
