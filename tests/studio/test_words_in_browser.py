"""What the studio says below the board, in Chromium."""

from playwright.sync_api import expect

from studio.pages import cell, expect_moves, type_at_the_end, visit
from studio.test_board_in_browser import middle, phone, sit_down, swipe  # noqa: F401

VARIANT = "rulewright: 1\nextends: tic-tac-toe\n"


def play(page, cells):
    for made, name in enumerate(cells.split(), 1):
        cell(page, name).click()
        expect(page.locator(".move .text")).to_have_count(made)


def test_what_is_due_is_said_and_one_reason_leads(page, address):
    sit_down(page, address, "nine-mens-morris", "black")
    play(page, "a1 b2 a7 d2 d1 f2 a7 e5 c5 g1")
    expect(page.locator(".status")).to_have_text("white to move: take a man")
    cell(page, "d2").click()
    expect(page.locator(".note .reason")).to_contain_text(["Men in a mill are safe"])
    expect(page.locator(".note .reason")).to_be_in_viewport()
    formula = page.locator(".note").get_by_text("to in loose or loose == nowhere")
    expect(formula).to_be_hidden()
    page.locator(".note summary").click()
    expect(formula).to_be_visible()
    cell(page, "e5").click()
    expect(page.locator(".note")).not_to_contain_text("Men in a mill")


def test_dragging_a_piece_that_cannot_move_says_why(page, phone, address):  # noqa: F811
    sit_down(page, address, "checkers", "white")
    page.mouse.move(*middle(page, "b2"))
    page.mouse.down()
    page.mouse.move(*middle(page, "a3"), steps=3)
    page.mouse.up()
    expect(page.locator(".note")).to_contain_text("a3 is taken.")
    phone.goto(f"{address}ruleset?name=checkers")
    expect(cell(phone, "d2")).to_be_visible()
    swipe(phone, middle(phone, "d2"), middle(phone, "e3"))
    expect(phone.locator(".note")).to_contain_text("e3 is taken.")


def test_a_forced_pass_is_made_and_told(page, address, work):
    (work / "passing.yaml").write_text(
        VARIANT + "stuck: pass\nmoves: {mark a cell: {require: {x: me == x and turn < 4}}}"
    )
    visit(page, address, "passing.yaml", o="Person")
    cell(page, "a1").click()
    expect_moves(page, "a1 pass")
    expect(page.locator(".note")).to_contain_text("o had no move, and passed.")
    cell(page, "b2").click()
    expect(page.locator(".status")).to_have_text("It is a draw, as no moves were left")


def test_a_player_who_has_dropped_out_is_marked(page, address, work):
    rules = "players: [x, o, z]\nend: {centre: {when: to == b2, loser: me}}\nlook: null\n"
    (work / "dropping.yaml").write_text(VARIANT + rules)
    visit(page, address, "dropping.yaml", o="Person")
    cell(page, "b2").click()
    expect(page.locator(".note")).to_contain_text("x has dropped out.")
    expect(page.get_by_text("dropped out", exact=True)).to_be_visible()


def test_a_man_is_told_that_it_moves_only_forward_and_bookkeeping_is_hidden(page, address):
    sit_down(page, address, "checkers", "white")
    for made, move in enumerate(["c3-d4", "h6-g5", "d4-c3"], 1):
        for name in move.split("-"):
            cell(page, name).click()
        expect(page.locator(".move .text")).to_have_count(min(made, 2))
    reason = page.locator(".note .reason").first
    expect(reason).to_contain_text("a man moves only to empty cells one step diagonally forward")
    expect(reason).not_to_contain_text("jump")
    expect(page.get_by_text("progress").filter(visible=True).and_(page.locator(":not(.cm-editor *)"))).to_have_count(0)


def test_a_name_with_vowel_signs_is_completed(page, address, work):
    (work / "hindi.yaml").write_text(VARIANT + "define: {किनारा: border}\n", encoding="utf-8")
    visit(page, address, "hindi.yaml", o="Person")
    type_at_the_end(page, "score: count(कि")
    expect(page.locator(".cm-completionLabel")).to_have_text(["किनारा"])
