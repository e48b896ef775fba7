"""The real screen, driven by key presses and read as a player reads it."""

import asyncio
import re
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path

import psutil
import pytest

from batch.play.hint_search import Searcher
from batch.play.keys import read_keys, with_defaults
from batch.play.level_list import LevelList
from batch.play.saved_wins import SavedWins
from batch.play.screen import GameScreen
from batch.runner.child import bootstrap
from batch.sokoban.formats.options import ReadOptions
from batch.sokoban.formats.reading import read_levels
from batch.sokoban.level import Level
from batch.sokoban.solving import Limits

CORRIDOR = ["########", "#@$  . #", "########"]
DEAD_END = ["########", "#.  $@ #", "#      #", "########"]
ROOM = ["#######", "#     #", "#  @  #", "#     #", "#$   .#", "#######"]
INVALID = ["#####", "# $.#", "#####"]
# Far more positions than backtracking can visit.
HALL = ["#" * 22, "#@" + " " * 19 + "#", *[f"#{'':20}#", "#  $ $ $ $   . . . . #"] * 3]
HALL += [f"#{'':20}#", "#" * 22]


def in_event_loop(test):
    return wraps(test)(lambda *args, **kwargs: asyncio.run(test(*args, **kwargs)))


class Player:
    def __init__(self, pilot):
        self.pilot, self.app, self.press = pilot, pilot.app, pilot.press

    async def look(self):
        await self.pilot.pause()
        strips = self.app.screen._compositor.render_strips()
        return "\n".join(strip.text for strip in strips)

    async def wait_for(self, pattern):
        async with asyncio.timeout(120):
            while not re.search(pattern, seen := await self.look()):
                await asyncio.sleep(0.02)
        return seen


@asynccontextmanager
async def playing(*boards, keys=None, solver="auto", seconds=600, title="", size=(80, 24)):
    levels = (Level.from_rows(rows, "mine.xsb", n, title) for n, rows in enumerate(boards, 1))
    level_list = LevelList(levels)
    searcher = Searcher(solver, Limits(seconds=seconds))
    wins = SavedWins(Path("wins.sok"), lambda _: False)
    app = GameScreen(
        level_list, level_list.opening_place(None), keys or with_defaults({}), searcher, wins
    )
    async with app.run_test(size=size) as pilot:
        yield Player(pilot)


def searches():
    found = []
    for child in psutil.Process().children():
        try:
            found += [child] * (bootstrap.__file__ in child.cmdline())
        except psutil.Error:
            continue
    return found


@in_event_loop
async def test_the_screen_shows_title_board_counts_and_keys():
    async with playing(CORRIDOR, title="[bold]A[/] \x1b[2J") as player:
        await player.press("right")
        seen = await player.look()
    assert r"mine.xsb, level 1: [bold]A[/] \x1b[2J" in seen
    assert "██  @@[]  <>  ██" in seen
    assert "Moves 1   Pushes 1" in seen
    assert "Up/w up" in seen
    assert all(entry in seen for entry in ["z/BackSpace undo", "h hint", "p/PgUp previous level"])


@in_event_loop
async def test_hints_alone_win_and_enter_opens_the_next_level():
    async with playing(CORRIDOR, INVALID, DEAD_END) as player:
        await player.press("enter", "h")
        assert "Moves 0" in await player.wait_for("Found a solution of 3 moves")
        await player.press("h", "h", "h")
        assert "Solved in 3 moves and 3 pushes! Enter opens" in await player.look()
        await player.press("enter")
        seen = await player.look()
        assert "level 3" in seen
        assert "Skipped 1 invalid level." in seen
        await player.press("a", "a", "a")
        assert "That was the last level" in await player.look()
        await player.press("enter")
    assert player.app.return_code == 0


@in_event_loop
async def test_undo_goes_back_to_the_start_and_redo_is_lost_after_a_move():
    async with playing(ROOM) as player:
        start = await player.look()
        await player.press("w", "left", "down", "z", "z", "backspace")
        assert await player.look() == start
        await player.press("z")
        assert "Nothing to undo." in await player.look()
        await player.press("y")
        assert player.app.game.lurd == "u"
        await player.press("d", "y")
        assert "Nothing to redo." in await player.look()
        assert player.app.game.lurd == "ur"


@in_event_loop
async def test_a_search_counts_its_states_until_another_key_cancels_it():
    async with playing(HALL, solver="backtracking") as player:
        await player.press("h")
        await player.wait_for("Searching: [1-9]")
        (worker,) = searches()
        await player.press("h")
        assert "Searching" in await player.look()
        assert searches() == [worker]
        await player.press("down")
        seen = await player.look()
        assert "Search cancelled." in seen
        assert "Moves 0" in seen
        async with asyncio.timeout(60):
            while worker.is_running():
                await asyncio.sleep(0.02)
        await player.press("down")
        assert "Moves 1" in await player.look()


@in_event_loop
async def test_a_killed_search_is_reported():
    async with playing(HALL, solver="backtracking") as player:
        await player.press("h")
        for _ in range(2):
            await player.wait_for("Searching: [1-9]")
            searches()[0].kill()
            await player.wait_for("Searching: 0|The search failed")
        assert "died twice" in await player.wait_for("The search failed")


@in_event_loop
async def test_no_solution_and_out_of_time_are_told_apart():
    async with playing(DEAD_END) as player:
        await player.press("down", "left", "left", "up", "right", "right", "left", "h")
        assert "undo 2 moves." in await player.wait_for("No solution from here")
    async with playing(HALL, solver="backtracking", seconds=0.01) as player:
        await player.press("h")
        assert "No solution" not in await player.wait_for("out of time")


@in_event_loop
async def test_wins_are_added_to_a_sok_file_of_our_own(in_empty_folder):
    Path("wins.sok").write_text("my own notes")
    async with playing(CORRIDOR, DEAD_END) as player:
        await player.press("v")
        assert "Only a win can be saved." in await player.look()
        await player.press("d", "d", "d", "v")
        assert "Not saved" in await player.look()
        assert Path("wins.sok").read_text() == "my own notes"
        Path("wins.sok").unlink()
        await player.press("v", "v", "enter", "a", "a", "a", "v")
        assert "Saved in wins.sok." in await player.look()
    saved = read_levels(["wins.sok"], options=ReadOptions(attempts=True))
    assert [attempt.text for level in saved for attempt in level.attempts] == ["RRR", "LLL"]


@in_event_loop
async def test_a_large_board_scrolls_with_the_player():
    floor = f"#{'':28}#"
    rows = ["#" * 30, f"#@$.{'':25}#", *[floor] * 12, f"#{'':27}*#", "#" * 30]
    async with playing(rows, size=(40, 16)) as player:
        assert "██@@[]<>" in await player.look()
        for direction in "d" * 13 + "r" * 25:
            player.app.game.move(direction)
        await player.press("right")
        seen = await player.look()
    assert "@@**██" in seen
    assert "[]<>" not in seen


@in_event_loop
async def test_keys_by_character_and_by_name(tmp_path):
    path = tmp_path / "keys.txt"
    path.write_text("W = UP\nquestion = DOWN\nspace = LEFT\nTab = RIGHT\nControl-q = UNDO")
    async with playing(ROOM, keys=read_keys(path)) as player:
        await player.press("w", "W", "?", "space", "tab", "tab", "ctrl+q")
        assert player.app.game.lurd == "udlr"


MEANINGS = {
    "NORTE": lambda game: game.lurd == "ru",
    "SUR": lambda game: game.lurd == "rd",
    "ESTE": lambda game: game.lurd == "rr",
    "OESTE": lambda game: game.lurd == "rl",
    "DESHACER": lambda game: game.lurd == "" and game.redo(),
    "REHACER": lambda game: game.lurd == "ru",
    "REINICIAR": lambda game: game.lurd == "" and not game.redo(),
    "NEXT_LEVEL": lambda game: game.level.number == 3,
    "PASAR_NIVEL": lambda game: game.level.number == 3,
    "PREV_LEVEL": lambda game: game.level.number == 1,
}


@in_event_loop
async def test_every_line_of_every_real_key_file(shared):
    paths = sorted((shared / "levels" / "keys").iterdir())
    assert paths
    for path in paths:
        lines = re.findall(r"(\w+) = (\w+)", path.read_text())
        async with playing(ROOM, ROOM, ROOM, keys=read_keys(path)) as player:
            for name, action in sorted(lines, key=lambda line: line[1] == "SALIR"):
                await check_line(player, name if len(name) == 1 else name.lower(), action)
        assert player.app.return_code == 0, path


async def check_line(player, key, action):
    """Press the key on the second level, after one move right and an undone move up."""
    player.app._open(2)
    game = player.app.game
    assert game.move("r")
    assert game.move("u")
    assert game.undo()
    await player.press(key)
    if action.startswith(("PISTA", "SOLUCION")):
        await player.wait_for("No solution from here")
    elif action == "SALIR":
        assert player.app._exit
    else:
        assert MEANINGS[action](player.app.game), (key, action)


@pytest.mark.parametrize(("key", "interrupted"), [("escape", False), ("ctrl+c", True)])
@in_event_loop
async def test_leaving(key, interrupted):
    async with playing(ROOM) as player:
        await player.press(key)
        assert player.app._exit
    assert player.app.interrupted is interrupted


@in_event_loop
async def test_a_resized_window_looks_like_a_new_one_of_that_size():
    async with playing(ROOM, size=(30, 12)) as player:
        assert "box on goal" not in await player.look()
        await player.pilot.resize_terminal(80, 24)
        resized = await player.wait_for("box on goal")
    async with playing(ROOM) as player:
        assert await player.look() == resized
