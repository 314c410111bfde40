import pytest

from report.making import AWKWARD, awkward, motley, page_of
from rulewright.play import raw
from rulewright.view import to_svg
from rulewright.view.scenes import scene_of
from studio.serving import CHROMIUM, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page(offline=True)


@pytest.fixture
def visit(tab, tmp_path):
    """Every test also shows that the page asks for nothing and has no error."""
    file, noted = tmp_path / "report.html", []
    listeners = {
        "request": lambda request: noted.append(request.url),
        "pageerror": lambda error: noted.append(error),
        "console": lambda message: noted.append(message.text),
    }

    def visit(html, width=1200):
        file.write_text(html, encoding="utf-8")
        tab.set_viewport_size({"width": width, "height": 800})
        tab.goto(file.as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield visit
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert noted == [file.as_uri()]


def test_text_stays_text(visit):
    page = visit(page_of(awkward))
    assert page.locator("img").count() == 0 and page.locator("script").count() == 3 + 1
    assert page.locator(".lead b").last.text_content() == AWKWARD
    assert AWKWARD in " ".join(page.locator("#outcomes svg text").all_text_contents())


@pytest.mark.parametrize("making", [awkward, motley])
def test_nothing_sticks_out_on_a_phone(visit, making):
    page = visit(page_of(making), width=340)
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    outside = """(texts) => texts.filter((text) => {
        const [own, card] = [text, text.closest('.card')].map((each) => each.getBoundingClientRect());
        return own.left < card.left || own.right > card.right;
    }).map((text) => text.textContent)"""
    assert page.eval_on_selector_all(".chart text", outside) == []


def test_each_step_shows_the_position_after_that_move(visit):
    run, page = awkward().runs[0], visit(page_of(awkward))
    replay, state = page.locator(".replay").first, run.game.start()

    def shows(state):
        is_alike = """(board, svg) => {
            const other = document.createElement('div');
            other.innerHTML = svg;
            return other.innerHTML === board.innerHTML;
        }"""
        return replay.locator(".board").evaluate(is_alike, to_svg(scene_of(raw(state)), legend=True))

    replay.press("Home")
    assert shows(state)
    for number, move in enumerate(run.typical_game, 1):
        before, state = state, state.play(move)
        page.keyboard.press("ArrowRight")
        assert shows(state) and replay.locator("figcaption").text_content() == f"Move {number}, {before.mover}: {move}"
    page.keyboard.press("ArrowRight")
    assert state.is_over and shows(state)
    replay.get_by_label("Back").click()
    assert shows(before)
    replay.get_by_label("Step").fill("1")
    assert shows(run.game.start().play(run.typical_game[0]))


def test_a_game_without_a_board_steps_through_its_numbers(visit):
    replay = visit(page_of(motley)).locator(".replay").first
    start = "first: banked 0\nsecond: banked 0\npot 0"  # Pig's look hides the score, which is what is banked
    assert replay.locator(".holdings").text_content() != start
    replay.get_by_label("Start").click()
    assert replay.locator(".holdings").text_content() == start
