"""Each command's own report in a browser. $SCREENSHOTS names a folder to keep pictures in."""

import json
import os
from collections import Counter
from contextlib import chdir
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect

from batch import api
from tests.commands.maze.cli import invoke, rows_in
from tests.jobs.maze.projects import COMMAND, make_project

HALL = ["#######", "#@ $ .#", "#     #", "#######"]
TRIES = ["rRR", "rR", "rRRR", "drrUu", "drrrruLLLL", "drrruLL", "sideways"]
SOLVERS = "--solver=auto --solver=backtracking --levels=1-24"


def run(command, output="new.csv"):
    words = command.split() if isinstance(command, str) else command
    assert invoke(*words, "--workers=1", "--output", output).exit_code in (0, 1)


def write_records(name, pairs):
    Path(name).write_text("\n".join(json.dumps({"board": b, "moves": m}) for b, m in pairs))


def solve_all():
    run(f"solve-all {SOLVERS} --max-states=300", "old.csv")
    run(f"solve-all {SOLVERS} --max-states=30000")


def verify():
    write_records("tries.jsonl", [(HALL, moves) for moves in TRIES])
    run("verify tries.jsonl")


def optimize():
    levels = api.read_levels()[:8]
    write_records(
        "mine.jsonl", [(each.rows, api.solve(each, "backtracking").solution) for each in levels]
    )
    run("optimize mine.jsonl --for=moves")


def level_stats():
    levels = [level.rows for level in api.read_levels()[:14]]
    mirrored = [row[::-1] for row in HALL]
    Path("set.xsb").write_text("\n\n".join(map("\n".join, [*levels, HALL, mirrored])))
    run("level-stats set.xsb")


def make_levels():
    run("make-levels --count=30 --size=8x8 --boxes=2 --pushes=6-", "new.xsb")


def maze_stats():
    run("maze-stats --seeds=200 --algorithm=prim --algorithm=wilson --size=9x7")


def maze_check():
    Path("mazes").mkdir()
    perfect, braided = (api.format_maze(api.generate_maze(mode=m)) for m in ("perfect", "braided"))
    dead_end = api.format_maze(api.generate_maze(49, width=9, height=7, algorithm="prim"))
    texts = [perfect, braided, "0" + braided[1:], braided[1:], dead_end]
    for number, text in enumerate(texts):
        Path(f"mazes/maze{number}.txt").write_text(text)
    run("maze-check mazes")


def maze_grade():
    for name, traits in {"sound": "", "leaky": "hole", "roomy": "room"}.items():
        make_project(Path("class", name), traits)
    run(["maze-grade", "class", "--seeds=2", "--command", COMMAND])


def count(rows, **cells):
    return sum(cells.items() <= row.items() for row in rows)


def total(rows, column):
    return f"{sum(int(row[column]) for row in rows):,}"


# How to make a report, and a column to sort it by.
PAGES = {
    solve_all: "Moves",
    verify: "Fatal move",
    optimize: "Moves saved",
    level_stats: "Fewest pushes",
    make_levels: "Fewest pushes",
    maze_stats: None,
    maze_check: "File",
    maze_grade: "Program",
}
PLAYABLE = (solve_all, verify, optimize, level_stats, make_levels)


def words_for(command, rows):
    """What the page has to say, counted from the CSV."""
    if command is solve_all:
        return f"backtracking (new) {count(rows, solver='backtracking', status='solved')} of 24"
    if command is verify:
        return f"{count(rows, status='solved')} of {len(rows)} attempts"
    if command is optimize:
        return f"from {total(rows, 'original_length')} moves to {total(rows, 'solution_length')}"
    if command is maze_stats:
        return f"{count(rows, mode='braided', real_dead_ends='0')} of 400 braided"
    if command is maze_check:
        return f"{count(rows, bonus='true')} of {len(rows)} files earned"
    if command is maze_grade:
        return f"leaky {count(rows, program='leaky', result='pass')} of 13"
    pushes = [int(row["pushes"]) for row in rows]
    return f"pushes are proved for {len(rows)}: from {min(pushes)} to {max(pushes)}"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """The folder in which a command has run, with its page."""

    @cache
    def make(command):
        with chdir(folder := tmp_path_factory.mktemp(command.__name__)):
            command()
            reports = [name for name in ("old.csv", "new.csv") if Path(name).exists()]
            assert invoke("report", *reports, "--output=page.html").exit_code == 0
        return folder

    return make


def words(locator):
    return " ".join(" ".join(locator.all_text_contents()).split())


def column(page, heading):
    place = page.locator(".listing th").all_text_contents().index(heading) + 1
    return page.locator(f".listing td:nth-child({place})").all_text_contents()


def assert_fits(page):
    too_wide = """[document.documentElement, ...document.querySelectorAll(".scroll, dialog")]
        .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.innerText)"""
    assert page.evaluate(too_wide) == []


def keep_screenshot(page, name, **how):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), **how)


@pytest.mark.parametrize(
    ("width", "scheme"), [(w, s) for w in (390, 1280) for s in ("light", "dark")]
)
@pytest.mark.parametrize("command", PAGES, ids=lambda command: command.__name__)
def test_a_page_fits_agrees_with_its_csv_and_works(command, width, scheme, made, open_page):
    name = f"{command.__name__}-{width}-{scheme}"
    page = open_page(made(command) / "page.html", width, scheme)
    heading = PAGES[command]
    rows = [row for csv in sorted(made(command).glob("???.csv")) for row in rows_in(csv)]
    keep_screenshot(page, name, full_page=True)
    assert words_for(command, rows_in(made(command) / "new.csv")) in words(page.locator("main"))
    assert_fits(page)
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    red = page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0]")
    assert (int(red) < 128) == (scheme == "dark")
    if heading is None:
        return

    for is_descending in False, True:
        page.locator(".listing").get_by_role("button", name=heading).first.press("Enter")
        cells = [
            int(c.replace(",", "")) if c[0] in "-0123456789" else c
            for c in column(page, heading)
            if c
        ]
        assert len(cells) > 1
        assert cells == sorted(cells, reverse=is_descending)
    key = next(key for key in ("status", "verdict", "result") if key in rows[0])
    if len(kinds := Counter(row[key] for row in rows)) > 1:
        for value, occurrences in reversed(kinds.items()):
            page.select_option(f"[name={key}]", value)
            assert words(page.locator(".listing output")).endswith(f" of {occurrences}")
            assert_fits(page)
    page.fill("[type=search]", "no such words")
    assert words(page.locator(".listing output")) == "No row matches"

    if command in PLAYABLE:
        page.fill("[type=search]", "solved")
        page.locator(".listing td button").first.press("Enter")
        page.select_option("#speed", "10000")
        page.locator("#play").press("Enter")
        expect(page.locator("#progress")).to_contain_text("Solved")
        assert_fits(page)
        keep_screenshot(page, f"{name}-player")


def test_what_changed_is_what_compare_says_and_every_level_plays(made, open_page):
    folder = made(solve_all)
    lines = invoke("compare", folder / "old.csv", folder / "new.csv").stdout.splitlines()[-2:]
    page = open_page(folder / "page.html")
    assert page.locator(".answer .line").all_text_contents()[:2] == [f"{line}." for line in lines]
    chips = page.locator("details", has_text="backtracking (new)").first.locator(".chip")
    assert f"backtracking: {chips.count()} won" in lines[1]
    chips.last.click()
    page.keyboard.press("End")
    expect(page.locator("#progress")).to_contain_text("Solved")


def test_the_player_jumps_to_the_fatal_and_the_illegal_move(made, open_page):
    page = open_page(made(verify) / "page.html")
    page.locator(".listing tbody tr").nth(TRIES.index("drrrruLLLL")).click()
    board = page.locator("#board")
    page.locator("#stops").get_by_text("Fatal move").click()
    expect(page.locator("#progress")).to_have_text("Fatal move · move 9 of 10, push 2")
    assert board.get_attribute("aria-label").split("\n")[1] == "#$@  .#"
    page.locator("#stops").get_by_text("Illegal move").click()
    expect(page.locator("#progress")).to_have_text("Illegal move · move 10 of 10, push 2")
    keep_screenshot(page, "verify-illegal-move")
    page.keyboard.press("Home")
    assert board.get_attribute("aria-label").split("\n") == HALL


def test_the_player_has_a_solution_before_and_after(made, open_page):
    page, rows = open_page(made(optimize) / "page.html"), rows_in(made(optimize) / "new.csv")
    page.locator(".listing tbody tr").last.click()
    for choice, length in ("Before", "original_length"), ("After", "solution_length"):
        page.locator("#choices").get_by_text(choice).click()
        page.keyboard.press("End")
        expect(page.locator("#progress")).to_contain_text(f"Solved · move {rows[-1][length]} of")


def test_each_maze_without_the_bonus_has_a_reason_and_a_picture(made, open_page):
    figures = open_page(made(maze_check) / "page.html").locator("figure")
    reasons = ["a perfect maze, with 32 real", "hole in the border", "line 2", "1 real dead end,"]
    for figure, reason in zip(figures.all(), reasons, strict=True):
        assert reason in words(figure)
        assert figure.locator("img").count() == (reason != "line 2")


def test_a_failing_programs_maze_is_drawn(made, open_page):
    figures = open_page(made(maze_grade) / "page.html").locator("figure:has(img) h3")
    assert figures.all_text_contents() == ["leaky: walls", "roomy: no-open-area"]
