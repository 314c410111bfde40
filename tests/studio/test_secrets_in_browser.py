"""Games with secrets in Chromium, and what is sent to it."""

from playwright.sync_api import expect

from rulewright.records import Record
from rulewright.ruleset import bundled
from studio.pages import expect_moves, press
from studio.test_board_in_browser import phone  # noqa: F401


def open_game(page, address, work, name, moves, people=2):
    record = Record(name, bundled()[name].read_text(encoding="utf-8"), ["human"] * people, 4711, moves)
    (work / f"{name}.game.json").write_bytes(record.to_bytes())
    page.goto(f"{address}ruleset?name={name}")
    press(page, "Load game")
    press(page, f"{name}.game.json")


def test_two_people_share_a_screen_and_no_secret_reaches_it_early(page, address, work):
    sent = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: sent.append(str(frame))))
    open_game(page, address, work, "kuhn-poker", ["deal:jack", "deal:king"])
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".status")).to_have_text("Hand the screen to first")
    press(page, "I am first")
    expect(page.locator(".own")).to_contain_text("jack")
    page.get_by_label("Try an expression").fill("card(second)")
    expect(page.locator(".reading")).to_contain_text("does not see")
    press(page, "bet")
    expect_moves(page, "deal:? deal:? bet")
    expect(page.locator(".own")).to_be_empty()
    so_far = "".join(sent) + page.content()
    assert "chance: deal:jack" in so_far
    assert [it for it in ("chance: deal:king", "king (rank", '"king"', "seed 4711") if it in so_far] == []
    press(page, "I am second")
    expect_moves(page, "deal:? deal:king bet")
    press(page, "fold")
    expect(page.get_by_role("region", name="first")).to_contain_text("payoff+1")
    expect_moves(page, "deal:? deal:? bet fold")
    page.get_by_role("switch", name="See all").click()
    expect_moves(page, "deal:jack deal:king bet fold")
    expect(page.locator(".reading")).to_have_text("king")
    press(page, "Save game")
    expect(page.get_by_role("dialog")).to_contain_text("holds all the secrets")


def test_on_a_phone_the_hand_is_in_view_with_the_moves(phone, address, work):  # noqa: F811
    open_game(phone, address, work, "dominoes", [], people=4)
    phone.locator(".handover").tap()
    phone.evaluate("scrollTo(0, 0)")
    expect(phone.locator(".own .pile-card svg")).to_have_count(7)
    for part in (".own", ".tray"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    expect(phone.get_by_role("img", name="unseen")).to_have_count(21)
    phone.get_by_role("button", name="left", exact=True).tap()
    expect(phone.locator(".shared").get_by_role("img", name="six six")).to_be_visible()
