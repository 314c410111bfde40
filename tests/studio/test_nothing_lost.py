"""In a browser: no edit, move or comparison is lost, and tabs keep out of each other's way."""

import json
import re

import pytest
from playwright.sync_api import expect

from rulewright.studio.workspace import RETURN_TIME
from studio.pages import cell, choose, editor, expect_moves, press, type_at_the_end, visit

VARIANT = "rulewright: 1\nextends: tic-tac-toe\n"


@pytest.fixture
def file(work, request):
    (path := work / f"{request.node.name[5:25]}.yaml").write_text(VARIANT)
    return path


@pytest.fixture(scope="module")
def tab(context):
    """One for all tests, since a new one costs more than most of them."""
    return context.new_page()


@pytest.fixture
def no_pictures(page):
    """The gallery's are slow to draw. A route also turns the browser's cache off, so other tests have none."""
    page.route("**/picture?*", lambda route: route.fulfill(content_type="image/svg+xml", body="<svg/>"))
    yield
    page.unroute_all()


@pytest.fixture
def other_tab(context):
    yield (page := context.new_page())
    page.close()


def append(page, text):
    editor(page).press("Control+End")
    page.keyboard.insert_text(text)


def expect_text(page, text):
    expect(page.locator(".cm-line")).to_have_text(text.split("\n"))


def expect_saved(page, file):
    expect(page.locator(".file")).to_have_text(file.name)


def name_the_file(page, name):
    page.get_by_label("File name").fill(name)
    page.keyboard.press("Enter")


def test_tabs_share_a_text_but_neither_their_undo_nor_their_expression(page, other_tab, address, file):
    for tab in (page, other_tab):
        visit(tab, address, file.name)
    append(page, "# mine 🎲")
    expect(editor(other_tab)).to_contain_text("🎲")
    editor(page).press("Control+s")
    expect_saved(page, file)
    file.write_text(f"# from outside\n{VARIANT}# mine 🎲\n# and more")
    expect(editor(other_tab)).to_contain_text("and more")
    append(other_tab, "\n# other tab")
    expect(editor(page)).to_contain_text("other tab")
    for _ in range(5):
        editor(page).press("Control+z")
    for tab in (page, other_tab):
        expect_text(tab, f"# from outside\n{VARIANT}\n# and more\n# other tab")

    page.get_by_label("Try an expression").fill("beside(a1)")
    other_tab.get_by_label("Try an expression").fill("1 + 1")
    expect(other_tab.locator(".reading")).to_have_text("2")
    expect(page.locator(".reading")).to_have_text("2 cells: [b1, a2]")
    expect(page.locator('[data-mark="highlight"]')).to_have_count(2)
    expect(other_tab.locator('[data-mark="highlight"]')).to_have_count(0)


def test_a_conflict_shows_both_sides_and_a_revert_can_be_taken_back_after_a_reload(page, address, file):
    visit(page, address, file.name)
    append(page, "# mine")
    expect(page.locator(".file")).to_contain_text("unsaved edits")
    file.write_text(theirs := f"# theirs\n{VARIANT}")
    press(page, "Save")
    expect(page.get_by_role("group", name="What you changed here").locator(".added")).to_have_text("+ # mine")
    expect(page.get_by_role("group", name="What changed in the file").locator(".added")).to_have_text("+ # theirs")
    press(page, "Take the file's")
    expect_text(page, theirs)
    editor(page).press("Control+z")
    page.reload()
    expect_text(page, theirs)
    press(page, "History")
    press(page, "Bring it back")
    press(page, "See what differs")
    press(page, "Keep both")
    expect_text(page, f"{theirs}# mine")
    press(page, "Save")
    expect_saved(page, file)
    assert file.read_text() == f"{theirs}# mine"


@pytest.mark.usefixtures("no_pictures")
def test_edits_outlive_their_file_and_stay_out_of_a_new_one_of_its_name(page, address, work, file):
    visit(page, address, file.name)
    append(page, "# rescued")
    expect(page.locator(".file")).to_contain_text("unsaved edits")
    file.rename(renamed := work / "renamed.yaml")
    page.goto(address)
    expect(page.locator(".notice")).to_contain_text(file.name)
    press(page, "New ruleset")
    name_the_file(page, file.stem)
    expect_saved(page, file)
    expect(editor(page)).not_to_contain_text("rescued")
    page.goto(address)
    press(page, "See the edits")
    press(page, f"Put them into {renamed.name}")
    expect_text(page, f"{VARIANT}# rescued")


def test_a_variant_keeps_comments_line_ends_and_its_given_name(page, address, work, file):
    file.write_bytes(VARIANT.replace("\n", "\r\n").encode("utf-16"))
    visit(page, address, file.name)
    append(page, "# Why not\nstuck: lose # harsh\n")
    press(page, "Save as")
    name_the_file(page, "gravity.yml")
    expect_saved(page, saved := work / "gravity.yml")
    lines = ["rulewright: 1", "name: gravity", f"extends: {file.name}", "# Why not", "stuck: lose  # harsh", ""]
    assert saved.read_bytes() == "\r\n".join(lines).encode()


def test_a_param_waits_for_its_whole_number_and_mends_one_out_of_range(page, address, file):
    file.write_text(text := VARIANT + "params:\n  rows: {default: 40, max: 9}\n")
    visit(page, address, file.name)
    page.wait_for_load_state("networkidle")  # the server's first update would replace what is typed before it
    expect(rows := page.get_by_label("rows")).to_have_value("40")
    rows.fill("4")
    rows.press("Enter")
    expect(cell(page, "a4")).to_be_visible()
    rows.fill("")
    rows.press_sequentially("50", delay=700)
    rows.press("Enter")
    expect(page.get_by_text("rows stays as it was")).to_be_visible()
    expect(rows).to_have_value("4")
    expect_text(page, text.replace("40", "4"))
    rows.press("ArrowUp")
    expect(cell(page, "a5")).to_be_visible()
    editor(page).press("Control+z")
    expect(rows).to_have_value("4")
    rows.fill("6")
    press(page, "Save")
    expect_saved(page, file)
    assert file.read_text() == text.replace("40", "6")


@pytest.mark.usefixtures("no_pictures")
def test_moves_return_after_undo_new_game_and_load_and_a_save_keeps_its_place(page, address, work, file):
    visit(page, address, file.name, o="Person")
    for count, name in enumerate(["a1", "b1", "c1", "a2"], 1):
        cell(page, name).click()
        expect(page.locator(".move")).to_have_count(count)
    page.locator(".move").nth(1).click()
    press(page, "Undo")
    expect_moves(page, "a1")
    press(page, "Redo")
    expect(page.locator(".status")).to_have_text("After move 2 of 4")
    press(page, "Save game")
    name_the_file(page, "paused")
    expect(page.get_by_text("Saved paused.game.json")).to_be_visible()
    assert json.loads((work / "paused.game.json").read_text())["shown"] == 2
    press(page, "New game")
    expect_moves(page, "")
    cell(page, "c3").click()
    expect_moves(page, "c3")

    page.goto(address)
    page.locator(".game", has_text="paused.game.json").click()
    expect(page.locator(".status")).to_have_text("After move 2 of 4")
    press(page, "Load game")
    page.get_by_role("button", name="1 move: c3").click()
    expect_moves(page, "c3")
    press(page, "Load game")
    expect(page.get_by_role("button", name="4 moves: a1 b1 c1 a2")).to_be_visible()


def test_a_param_is_set_though_its_change_overtakes_the_typing(page, address):
    visit(page, address, "tic-tac-toe")
    page.get_by_label("columns").evaluate("it => { it.value = '4'; it.dispatchEvent(new Event('change')) }")
    expect(editor(page)).to_contain_text("columns: {default: 4")


def compare(page, games):
    page.get_by_role("tab", name="Compare").click()
    choose(page, "Players", "Random")
    page.get_by_label("Games for each").fill(str(games))
    press(page, "Compare with the original")


def test_a_comparison_is_on_every_page_follows_a_variant_and_stops_unwatched(page, address, work):
    visit(page, address, "tic-tac-toe")
    page.get_by_label("length").fill("2")
    compare(page, 10**10)
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.reload()
    expect(strip := page.get_by_role("group", name="Comparison")).to_contain_text("Comparing tic-tac-toe: ")
    press(page, "Save a variant")
    name_the_file(page, "short")
    expect(strip).to_contain_text("Comparing short.yaml: ")
    page.goto(address + "ruleset?name=absent")
    expect(strip).to_contain_text("Comparing short.yaml: ")
    page.goto("about:blank")
    page.wait_for_timeout(1000 * (RETURN_TIME + 3))
    page.goto(address + "ruleset?name=absent")
    expect(strip).to_contain_text("is over")
    strip.get_by_role("link", name="Show").click()
    expect(page.get_by_text("stopped, since no page of the studio was open")).to_be_visible()


def test_a_saved_file_is_compared_with_its_original_in_the_studios_words(page, address, file):
    visit(page, address, file.name)
    append(page, "metrics: {odd one: 1 / (count(occupied) - 7)}")
    press(page, "Save")
    expect(page.get_by_text(f"Saved {file.name}")).to_be_visible()
    compare(page, 200)
    expect(failure := page.locator(".panel:visible .fault")).to_contain_text("In 'odd one' under 'metrics', line 3")
    file.write_text(VARIANT + "params: {rows: 4}\n")
    expect(failure).to_be_hidden()
    page.get_by_role("combobox", name="Original").press("Enter")
    expect(page.get_by_role("option")).to_have_text([re.compile("until")] * 2 + ["tic-tac-toe"])
    page.get_by_role("option").nth(1).click()
    page.get_by_label("Games for each").fill("20")
    press(page, "Compare with the original")
    expect(page.locator(".answer")).to_contain_text("A greater number in ‘Games for each’ would tell more")
    press(page, "Save as")
    page.get_by_text("The whole text").click()
    name_the_file(page, "copy")
    expect(page.locator(".file")).to_have_text("copy.yaml")
    page.get_by_role("tab", name="Compare").click()
    expect(page.frame_locator(".report").locator("body")).to_contain_text("until")
    expect(page.get_by_text("The rules have changed since")).to_have_count(0)


def test_the_editor_indents_completes_lists_every_mistake_and_explains(page, address, file):
    visit(page, address, file.name)
    options = page.locator(".cm-completionLabel")
    type_at_the_end(page, "define:\nrim: besi")
    expect(options.first).to_have_text("beside")
    page.wait_for_timeout(100)  # CodeMirror ignores a key that comes just after the list
    page.keyboard.press("Tab")
    page.keyboard.type("b2) & empty\n")
    page.keyboard.press("Shift+Tab")
    page.keyboard.type("sco")
    expect(options).to_have_text(["score"])
    options.click()
    page.keyboard.type("count(ri")
    expect(options.first).to_have_text("rim")
    options.first.click()
    expect_text(page, f"{VARIANT}define:\n  rim: beside(b2) & empty\nscore: count(rim)")
    expect(page.locator(".verdict.sound")).to_be_visible()

    line = page.locator(".cm-line", has_text="rim:")
    line.hover(position={"x": 70, "y": 8})
    expect(page.locator(".explanation .value")).to_have_text("Now, for x: b1, a2, c2, b3")
    expect(page.locator(".explanation .meaning")).to_contain_text("b2")
    expect(page.locator('[data-mark="highlight"]')).to_have_count(4)
    page.mouse.move(0, 0)
    expect(page.locator('[data-mark="highlight"]')).to_have_count(0)

    append(page, "\nabout: 🎲 a game: of mine\nstuk: lose\nheuristic: count(mien)")
    expect(page.locator(".problem .place")).to_have_text(["Error, line 6", "Error, line 7", "Error, line 8"])
    expect(page.locator(".underline-error").last).to_have_text("mien")


def test_a_finger_gets_an_explanation_and_takes_a_revert_back(context, address, file):
    file.write_text(text := VARIANT + "score: count(mine)\n")
    with context.browser.new_context(viewport={"width": 390, "height": 760}, has_touch=True, is_mobile=True) as phone:
        visit(page := phone.new_page(), address, file.name)
        page.locator(".cm-line", has_text="score").tap(position={"x": 120, "y": 8})
        expect(page.locator(".explanation .value")).to_have_text("Now, for x: no cell")
        append(page, "# mine")
        page.get_by_role("button", name="Revert").tap()
        expect_text(page, text)
        for name in ("History", "Bring it back"):
            page.get_by_role("button", name=name).tap()
        expect_text(page, f"{text}# mine")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
