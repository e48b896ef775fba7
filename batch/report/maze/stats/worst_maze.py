"""Draws the maze of one row of a maze-stats report."""

from batch.files.errors import UserError
from batch.maze.hex_file import from_one_line, parse_maze
from batch.maze.maze import ALGORITHMS, Maze, generate
from batch.maze.pictures.board import Mark, board_of
from batch.maze.spec import MazeSpec
from batch.records.cells import integer
from batch.records.maze_rows import Mode
from batch.report.charts import Chart
from batch.report.maze.drawing import address_of, check_size


def draw_row(row: dict[str, str], carver: str, heading: str) -> Chart:
    """A chart of the row's maze; one with only a note, if that maze cannot be had again."""
    title = f"{carver}, {row['width']}x{row['height']}, seed {row['seed']}"
    try:
        board = board_of(_maze_of(row), title)
    except (UserError, ValueError) as error:
        return Chart(heading, f"{title} is not drawn: {error}.")
    if len(board.marks[Mark.REAL]) != integer(row["real_dead_ends"]):
        return Chart(heading, f"{title} is not drawn: made again, it does not match its row.")
    return Chart(heading, address=address_of(board))


def _maze_of(row: dict[str, str]) -> Maze:
    seed, width, height, entry_x, entry_y, exit_x, exit_y = (
        integer(row[name])
        for name in ("seed", "width", "height", "entry_x", "entry_y", "exit_x", "exit_y")
    )
    check_size(width, height)
    if row.get("failing_maze"):
        return parse_maze(from_one_line(row["failing_maze"]))
    if row["algorithm"] not in ALGORITHMS:
        raise UserError("of a command's mazes, the CSV keeps only those that fail")
    spec = MazeSpec(width, height, (entry_x, entry_y), (exit_x, exit_y))
    return generate(spec, row["algorithm"], Mode(row["mode"].lower()), seed)
