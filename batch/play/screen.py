"""The game's screen: keys go to a `Game`, and its state comes back as a board and a few lines."""

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import Static
from textual.worker import Worker

from batch.files.errors import UserError
from batch.play import messages
from batch.play.board_view import BoardView, legend
from batch.play.caption import Caption
from batch.play.hint_search import Searcher
from batch.play.keys import Action, Bindings
from batch.play.level_list import LevelList
from batch.play.saved_wins import SavedWins
from batch.records.escaping import printable
from batch.sokoban.game import Game

_DIRECTIONS = {Action.UP: "u", Action.LEFT: "l", Action.DOWN: "d", Action.RIGHT: "r"}


class GameScreen(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    VERTICAL_BREAKPOINTS = [(0, "-low"), (18, "-tall")]  # noqa: RUF012 (Textual asks for a list)
    CSS = """
    Static, Caption { height: auto; text-align: center; padding: 0 1; }
    #heading { text-style: bold; background: $panel; text-wrap: nowrap; text-overflow: ellipsis; }
    BoardView { height: 1fr; min-height: 3; }
    #message { text-style: bold; color: $warning; min-height: 1; }
    .-low #legend { display: none; }
    #keys { background: $panel; }
    """

    def __init__(
        self, levels: LevelList, place: int, bindings: Bindings, searcher: Searcher, wins: SavedWins
    ) -> None:
        super().__init__()
        self.interrupted = False
        self._levels = levels
        self._keys = bindings
        self._searcher = searcher
        self._wins = wins
        self._search: Worker[None] | None = None
        self._open(place)

    def compose(self) -> ComposeResult:
        yield Static(id="heading", markup=False)
        yield Static(id="score")
        yield BoardView()
        yield Static(id="message", markup=False)
        yield Caption(legend(), id="legend")
        yield Caption(messages.key_help(self._keys), id="keys")

    def on_mount(self) -> None:
        self._show()
        self.set_interval(0.1, self._exit_if_interrupted)

    def interrupt(self) -> None:
        """End the game shortly. This only sets a flag, so a signal handler may call it."""
        self.interrupted = True

    def _exit_if_interrupted(self) -> None:
        if self.interrupted:
            self.exit()

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        action = self._keys.get((event.is_printable and event.character) or event.key)
        if event.key == "ctrl+c":
            self.interrupt()
            self.exit()
        elif self._search:
            if action is not Action.HINT:
                self._search.cancel()
                self._search = None
                self._show("Search cancelled.")
        elif event.key == "enter" and self.game.is_solved:
            self._show(self._act(Action.QUIT if self._is_last_level() else Action.NEXT_LEVEL))
        elif action is Action.SAVE:
            self._say(self._save())
        elif action:
            self._show(self._act(action))

    def _act(self, action: Action) -> str:
        """Do what a key asks, and return what there is to say about it."""
        match action:
            case Action.UNDO:
                return "" if self.game.undo() else "Nothing to undo."
            case Action.REDO:
                return "" if self.game.redo() else "Nothing to redo."
            case Action.HINT:
                return self._hint()
            case Action.NEXT_LEVEL:
                return self._change_level(1, "This is the last level.")
            case Action.PREV_LEVEL:
                return self._change_level(-1, "This is the first level.")
            case Action.RESTART:
                self.game.restart()
            case Action.QUIT:
                self.exit()
            case _:
                self.game.move(_DIRECTIONS[action])
        return ""

    def _hint(self) -> str:
        if hint := self.game.hint_without_search():
            return messages.about_hint(hint, self.game)
        self._search = self.run_worker(self._search_for_hints)
        return messages.about_search(0)

    async def _search_for_hints(self) -> None:
        outcome, solvability = await self._searcher.search(
            self.game.played, lambda states: self._say(messages.about_search(states))
        )
        self._search = None
        if solvability:
            self._show(messages.about_dead_end(solvability, self.game))
        else:
            self._show(messages.about_hint(self.game.store(outcome), self.game, outcome.detail))

    def _save(self) -> str:
        if not self.game.is_solved:
            return "Only a win can be saved."
        try:
            saved = self._wins.add(self.game)
        except UserError as error:
            return printable(f"Not saved: {error}")
        return printable(f"Saved in {saved}. {messages.about_enter(self._is_last_level())}")

    def _change_level(self, step: int, at_the_end: str) -> str:
        place = self._levels.valid_neighbour(self._place, step)
        if place is None:
            return at_the_end
        skipped = abs(place - self._place) - 1
        self._open(place)
        return messages.about_skipped(skipped)

    def _open(self, place: int) -> None:
        self._place = place
        self.game = Game(self._levels[place])

    def _is_last_level(self) -> bool:
        return self._levels.valid_neighbour(self._place, 1) is None

    def _show(self, message: str = "") -> None:
        self.query_one("#heading", Static).update(messages.heading(self.game.level))
        self.query_one("#score", Static).update(messages.score(self.game))
        self.query_one(BoardView).position = self.game.position
        if self.game.is_solved:
            message = messages.about_win(self.game, self._is_last_level())
        self._say(message)

    def _say(self, message: str) -> None:
        self.query_one("#message", Static).update(message)
