import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
OFFLINE = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!-- $^$"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH or in $CHROMIUM")
expect.set_options(timeout=30_000)


@pytest.fixture
def page(report, save, attempt, tmp_path):
    """The open report. After the test, it must have logged nothing and fetched nothing."""
    rows = [attempt(n) for n in range(1, 25)]
    rows += [
        attempt(3, solver=MARKUP, detours=2, title=MARKUP, collection=MARKUP, seconds=0.1),
        attempt(30, "wrong", solver=MARKUP, detail=MARKUP),
        attempt(31, "invalid", board="", level_id=""),
    ]
    report(save("run.csv", rows))
    address = (tmp_path / "results" / "report.html").as_uri()
    complaints, requests = [], []
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE).new_page()
        tab.on("console", lambda message: complaints.append(message.text))
        tab.on("pageerror", complaints.append)
        tab.on("request", lambda request: requests.append(request.url))
        tab.goto(address)
        yield tab
    assert complaints == []
    assert [url for url in requests if not url.startswith("data:")] == [address]


def column(page, number):
    return page.locator(f"#attempts tbody td:nth-child({number})").all_text_contents()


def test_the_page_sorts_filters_and_plays_a_solution_to_the_end(page):
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")

    moves = page.locator("#attempts").get_by_role("button", name="Moves")
    moves.click()
    assert column(page, 7)[:3] == ["2", "3", "4"]
    moves.click()
    assert column(page, 7)[:3] == ["25", "24", "23"]
    page.click("#next-page")
    assert column(page, 7) == ["6", "5", "4", "3", "2", "", ""]

    page.select_option("#status", "invalid")
    page.click("#attempts tbody tr")
    expect(page.locator("#player-facts")).to_contain_text("no board to show")
    page.click("#close")
    page.select_option("#status", "solved")
    page.fill("#search", "#3")
    assert column(page, 3) == [MARKUP, "Hall 3"]
    assert page.locator("img[src=x]").count() == 0
    page.select_option("#solver_run", "auto")
    assert column(page, 3) == ["Hall 3"]

    page.click("#attempts tbody tr")
    board, progress = page.locator("#board"), page.locator("#progress")

    def corridor():
        return board.get_attribute("aria-label").split("\n")[1]

    assert corridor() == "#@ $  .#"
    page.click("#step")
    page.click("#step")
    assert corridor() == "#  @$ .#"
    page.click("#back")
    assert corridor() == "# @$  .#"
    page.select_option("#speed", "30")
    page.click("#play")
    expect(progress).to_have_text("Solved · move 4 of 4, push 3")
    assert corridor() == "#    @*#"

    page.click("#solver-buttons button:last-child")
    expect(page.locator("#player-title")).to_have_text(f"{MARKUP} #3 · {MARKUP}")
    page.keyboard.press("End")
    expect(progress).to_have_text("Solved · move 8 of 8, push 3")
