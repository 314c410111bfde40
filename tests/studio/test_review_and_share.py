"""From a review to a suggestion, and files for playtesters, in Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import rulewright as rw
from studio.pages import choose, editor, press, type_at_the_end, visit
from studio.serving import running_studio

PATIENCE = 600_000  # milliseconds; the agents may have to be compiled first
UNEVEN = """# Mine
rulewright: 1
name: Uneven
players: [early, late]
variables: {pips: {start: 0, per: player}, rolling: {start: false, per: player}}
moves:
  roll: {say: roll, then: {take the die: {set: {rolling: true}}}}
  wait: {say: wait}
chance:
  the die: {when: rolling, roll: 6, then: {count it: {set: {pips: pips + drawn, rolling: false}}}}
score: pips
end:
  early has had one roll more: {when: turn >= 8 and not rolling, winner: leader}
"""


@pytest.fixture(scope="module")
def address(work):
    program = [str(Path(__file__).with_name("small_budgets.py"))]
    with running_studio(work, work.with_name("home"), "--workers", "1", program=program) as found:
        yield found


def wait_for(page, selector):
    """A failure ends the wait too."""
    failure = page.locator(".panel .fault:visible")
    expect(page.locator(selector).or_(failure).first).to_be_visible(timeout=PATIENCE)
    expect(failure).to_have_count(0)
    return page.locator(selector).first


def download(page, button):
    with page.expect_download(timeout=120_000) as started:
        press(page, button)
    return started.value.suggested_filename, started.value.path().read_bytes()


@pytest.mark.exhaustive
def test_a_review_leads_to_suggestions_that_one_click_plays_or_keeps(page, address, work):
    (file := work / "small.yaml").write_text(UNEVEN)
    visit(page, address, file.name, late="Person")
    page.get_by_role("tab", name="Review").click()
    choose(page, "Effort", "Quick")
    press(page, "Review these rules")
    expect(wait_for(page, ".finding.serious")).to_contain_text("favours early")
    page.get_by_role("button", name="Suggest changes").first.click()
    expect(page.get_by_role("status").filter(has_text="Looking for variants")).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Show").click()
    wait_for(page, ".findings > :first-child > .subheading")
    expect(best := page.locator(".suggestion").first).to_contain_text("It takes")
    expect(page.locator(".findings")).not_to_contain_text("--effort")
    report = page.get_by_role("link", name="The report on the suggestions").get_attribute("href")
    assert best.get_attribute("aria-label").lower() in page.request.get(address + report[1:]).text().lower()

    best.get_by_role("button", name="Keep it").click()
    kept = work / best.get_by_role("link").inner_text().removeprefix("Kept as ")
    assert "extends: small.yaml" in kept.read_text() and rw.load(kept).title.startswith("Uneven, ")
    best.get_by_role("button", name="Play it").click()
    expect(page.locator(".file")).to_contain_text("unsaved edits")
    page.get_by_role("tab", name="Rules").click()
    expect(page.get_by_text("These rules are on the board.")).to_be_visible()
    expect(editor(page)).to_contain_text("# Mine")
    assert file.read_text() == UNEVEN


def test_the_sheet_and_the_playable_file_follow_the_editor(page, address, context, tmp_path):
    visit(page, address, "tic-tac-toe", o="Person")
    type_at_the_end(page, "\nlicence: Free for <friends>")
    page.get_by_role("tab", name="Share").click()
    name, sheet = download(page, "Rule sheet")
    assert name == "tic-tac-toe-rules.html" and b"Free for &lt;friends&gt;" in sheet
    assert download(page, "Print and play")[1].startswith(b"%PDF")
    name, playable = download(page, "Playable file")
    (tmp_path / name).write_bytes(playable)
    with context.new_page() as friend:
        friend.goto((tmp_path / name).as_uri())
        expect(friend.locator("[data-cell]")).to_have_count(9)
    page.get_by_role("tab", name="Rules").click()
    type_at_the_end(page, "\nnonsense")
    page.get_by_role("tab", name="Share").click()
    press(page, "Rule sheet")
    expect(page.get_by_role("alert").filter(has_text="Mend the rules first.")).to_be_visible()
