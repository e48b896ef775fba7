"""What the screen says round the board."""

from rich.text import Text

from batch.play.key_names import label
from batch.play.keys import Action, Bindings
from batch.records.escaping import printable
from batch.sokoban.game import Game, Hint
from batch.sokoban.labels.fatal_move import Solvability
from batch.sokoban.level import Level

_HINTS = {
    Hint.STORED: "Found a solution of {left}. Press the hint key for each move.",
    Hint.MOVED: "Hint: {left} to go.",
    Hint.ALREADY_SOLVED: "",
    Hint.OUT_OF_TIME: "The search ran out of time. There may still be a solution.",
    Hint.OUT_OF_ROOM: "The search ran out of memory. There may still be a solution.",
    Hint.FAILED: "The search failed: {detail}.",
}


def heading(level: Level) -> str:
    says_more = level.title.lower() not in ("", f"{level.number}", f"level {level.number}")
    title = f": {level.title}" if says_more else ""
    return printable(f"{level.collection}, level {level.number}{title}")


def score(game: Game) -> str:
    return f"Moves {game.moves}   Pushes {game.pushes}"


def about_skipped(levels: int) -> str:
    return f"Skipped {_counted(levels, 'invalid level', 'invalid levels')}." if levels else ""


def about_search(visited_states: int) -> str:
    return f"Searching: {visited_states:,} states visited. Any other key cancels."


def about_hint(hint: Hint, game: Game, detail: str = "") -> str:
    return _HINTS[hint].format(left=_counted(len(game.hints), "move", "moves"), detail=detail)


def about_dead_end(solvability: Solvability, game: Game) -> str:
    unsolvable_from = solvability.unsolvable_from
    if unsolvable_from is None:
        unsolvable_from = game.moves
    if not unsolvable_from:
        return "No solution from here: this level cannot be solved."
    moves = _counted(game.moves - unsolvable_from + 1, "move", "moves")
    bound = "" if solvability.fatal_move else "at least "
    return f"No solution from here: undo {bound}{moves}."


def about_win(game: Game, is_last: bool) -> str:
    moves, pushes = _counted(game.moves, "move", "moves"), _counted(game.pushes, "push", "pushes")
    return f"Solved in {moves} and {pushes}! {about_enter(is_last)}"


def about_enter(is_last: bool) -> str:
    return "That was the last level: Enter quits." if is_last else "Enter opens the next level."


def key_help(bindings: Bindings) -> list[Text]:
    entries = []
    for action in Action:
        if keys := "/".join(label(key) for key, bound in bindings.items() if bound is action):
            entries.append(Text.assemble((keys, "bold"), f" {action.value}"))
    return entries


def _counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"
