import pytest
from playwright.sync_api import expect

MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!-- $^$"


@pytest.fixture
def page(report, save, attempt, tmp_path, open_page):
    rows = [attempt(n) for n in range(1, 25)]
    rows += [
        attempt(3, solver=MARKUP, detours=2, title=MARKUP, collection=MARKUP, seconds=0.1),
        attempt(30, "wrong", solver=MARKUP, detail=MARKUP),
        attempt(31, "invalid", board="", level_id=""),
    ]
    report(save("run.csv", rows))
    return open_page(tmp_path / "results" / "report.html")


def column(page, number):
    return page.locator(f".listing tbody td:nth-child({number})").all_text_contents()


def test_the_page_sorts_filters_and_plays_a_solution_to_the_end(page):
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")

    moves = page.locator(".listing").get_by_role("button", name="Moves")
    moves.click()
    assert column(page, 7)[:3] == ["2", "3", "4"]
    moves.click()
    assert column(page, 7)[:3] == ["25", "24", "23"]
    page.click(".next")
    assert column(page, 7) == ["6", "5", "4", "3", "2", "", ""]

    page.select_option("[name=status]", "invalid")
    page.click(".listing tbody tr")
    expect(page.locator("#player-facts")).to_contain_text("no board to show")
    page.click("#close")
    page.select_option("[name=status]", "solved")
    page.fill("[type=search]", "#3")
    assert column(page, 3) == [MARKUP, "Hall 3"]
    assert page.locator("img[src=x]").count() == 0
    page.select_option("[name=solver_run]", "auto")
    assert column(page, 3) == ["Hall 3"]

    page.click(".listing tbody tr")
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

    page.click("#choices button:last-child")
    expect(page.locator("#player-title")).to_have_text(f"{MARKUP} #3 · {MARKUP}")
    page.keyboard.press("End")
    expect(progress).to_have_text("Solved · move 8 of 8, push 3")
