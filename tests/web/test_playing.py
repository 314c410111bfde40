"""An exported page under a mouse, a finger and a keyboard."""

import json

import pytest

import rulewright as rw
from compiler.backends import game_of
from library.games import after, load
from rulewright.play import compiled
from rulewright.records import read_record
from web.driving import PHONE, await_person, cell, marked, moves, press

AWKWARD = """</script><img src=x onerror=alert(1)>&amp; "$&" {{ 1 }} 象棋"""


def together(tab):
    press(tab, "With people")
    return tab


def play(tab, cells):
    for name in cells.split():
        cell(tab, name).click()


def link_of(tab):
    press(tab, "Send a link")
    tab.wait_for_selector("#sending[open]")
    link = tab.input_value("#link")
    tab.keyboard.press("Escape")
    return link


def saved(tab, button="Save"):
    with tab.expect_download() as download:
        press(tab, button)
    return download.value


def test_two_people_play_undo_and_save_a_game_that_python_replays(visit):
    tab = together(visit(load("tic-tac-toe")))
    play(tab, "a1 b1 a2 a2")
    assert "No move there" in tab.text_content("#note") and marked(tab) == ["a3", "b2", "b3", "c1", "c2", "c3"]
    press(tab, "Undo")
    assert moves(tab) == ["a1", "b1"]
    press(tab, "Redo")
    cell(tab, "b2").press("Enter")
    play(tab, "a3")
    assert tab.text_content("#status").startswith("x wins") and marked(tab, "winning") == ["a1", "a2", "a3"]
    file = saved(tab, "Save it for the designer")
    record = read_record(file.path().read_bytes(), file.suggested_filename)
    assert file.suggested_filename.endswith(".game.json") and record.seats == ["human", "human"]
    assert after(rw.Loader().load_text(record.rules), " ".join(record.moves)).outcome.winner == "x"

    press(tab, "Play again")
    assert not moves(tab)
    tab.go_back()
    tab.wait_for_selector("#ended:not([hidden])")
    press(tab, "New game")
    press(tab, "Open")
    tab.set_input_files("#file", file.path())
    tab.wait_for_selector("#ended:not([hidden])")
    assert moves(tab) == record.moves


def test_the_computer_thinks_while_the_page_goes_on_and_its_seat_is_recorded(visit):
    tab = visit(load("tic-tac-toe"))
    tab.select_option("[aria-label='Who plays o']", "mcts:3s")
    play(tab, "a1")
    assert tab.text_content("#status") == "o is thinking"
    press(tab, "Undo")
    tab.select_option("[aria-label='Who plays o']", "mcts:200")
    play(tab, "b2")
    await_person(tab)
    assert moves(tab)[0] == "b2" and moves(tab)[1:] in (["a1"], ["a3"], ["c1"], ["c3"])
    tab.select_option("[aria-label='Who plays o']", "human")
    assert json.loads(saved(tab).path().read_text())["seats"] == ["human", "mcts:200"]


def test_people_play_by_links_and_chance_stays_as_it_fell(visit):
    game = load("pig")
    first = together(visit(game))
    press(first, "roll")
    await_person(first)
    link, played = link_of(first), moves(first)
    second = visit(game, link[link.index("#") :], **PHONE)
    assert moves(second) == played and played[1].startswith("roll:")
    press(second, "Undo")
    press(second, "roll")
    await_person(second)
    press(second, "hold")
    assert moves(second) == [*played, "hold"]
    press(first, "Open")
    first.fill("#pasted", f"Your turn! {(reply := link_of(second))}")
    first.wait_for_selector("#moves li:nth-child(3)")
    first.wait_for_url(lambda address: address.partition("#")[2] == reply.partition("#")[2])
    first.reload()
    first.wait_for_selector("#moves li:nth-child(3)")

    other = visit(load("tic-tac-toe"), link[link.index("#") :])
    assert "other rules" in other.text_content("#refusal") and not moves(other)
    for given, why in ((link[:-12], "cut short"), (link.replace("#game1", "#game2"), "newer"), ("hello", "no game")):
        other.fill("#pasted", given)
        other.wait_for_selector(f"#refusal:has-text('{why}')")
    record = {"format": "rulewright game", "version": 1, "seats": [], "seed": 1, "moves": ["a1", "a1"]}
    for text, why in (
        ("[", "not a saved game"),
        (json.dumps(record), "move 2"),
        (json.dumps(record | {"moves": 3}), "damaged"),
    ):
        other.set_input_files("#file", {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()})
        other.wait_for_selector(f"#refusal:has-text('{why}')")


def test_a_finger_tries_a_tile_turns_it_and_places_it(visit):
    tab = together(visit(load("genitri"), **PHONE))
    press(tab, "start")
    cell(tab, "d5").tap()
    ghost = tab.inner_html(".ghost")
    press(tab, "Turn")
    assert ghost and tab.inner_html(".ghost") != ghost and not moves(tab)
    press(tab, "Place")
    assert moves(tab)[0].startswith("start@d5:")
    assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    press(tab, "Rules")
    assert tab.locator("#rules .rw-sheet svg").first.is_visible()


def test_text_stays_text_a_drag_asks_its_choice_and_a_fault_is_told(visit):
    word = "'<b>&$&'"
    game = game_of(f"""name: {json.dumps(AWKWARD)}
about: {json.dumps(AWKWARD)}
players: [__proto__, constructor]
board: {{grid: square, size: 3}}
pieces: {{man: {{symbol: "<i>"}}, toString: {{}}}}
variables: {{said: {{start: "'x'"}}, left: {{start: 1, min: 0}}}}
setup:
  put one: {{put: man, at: a1, owner: __proto__}}
  put another: {{put: man, at: c3, owner: constructor}}
moves:
  {json.dumps(AWKWARD)}:
    move: mine
    to: beside(from) & empty
    choose: {{word: ["{word}", "'other'"]}}
    then: {{note: {{set: {{said: word, left: left - 1}}}}}}
look:
  show: {{said: {json.dumps(AWKWARD)}}}
  regions: {{{json.dumps(AWKWARD)}: {{cells: occupied, text: "<u>", colour: red}}}}
""")
    tab = visit(game)
    cell(tab, "a1").drag_to(cell(tab, "a2"))
    press(tab, word.strip("'"))
    await_person(tab)
    assert tab.title() == tab.text_content("h1") == AWKWARD and moves(tab) == ["a1-a2=<b>&$&"]
    assert f"{AWKWARD}<b>&$&" in tab.text_content("#shared")
    assert {"<i>", "<u>"} <= set(tab.locator("#board text").all_text_contents())
    assert not tab.locator("img, b, i, u").count() and tab.locator("script").count() == 3
    assert compiled(game).faults[0].cause in tab.text_content("#note.fault")
    tab.select_option("[aria-label='Who plays constructor']", "human")
    play(tab, "c2")
    press(tab, "other")
    assert tab.text_content("#status") == "The game cannot go on"


@pytest.mark.parametrize("people", [1, 2])
def test_a_secret_shows_only_to_its_player(visit, people):
    tab = visit(load("kuhn-poker"))
    if people == 2:
        together(tab)
    await_person(tab)
    dealt = json.loads(saved(tab).path().read_text())["moves"]
    mine, theirs = (move.partition(":")[2] for move in dealt)

    def shown():
        return [
            card
            for card in (mine, theirs)
            if card in tab.inner_html(".stage") + tab.inner_html("#seats") + tab.inner_html("#moves")
        ]

    assert not shown() and not tab.locator("#tray button").count()
    press(tab, "I am first")
    assert shown() == [mine] and moves(tab) == [dealt[0], "deal:?"]
    assert "secrets" in tab.text_content(".commands") and "secrets" in tab.text_content("#sending")
    tab.evaluate("void (app.computer.choose = () => new Promise(() => {}))")  # its call would show the cards
    press(tab, "bet")
    if people == 1:
        assert shown() == [mine] and tab.text_content("#status") == "second is thinking"
    else:
        assert not shown()
        press(tab, "I am second")
        assert shown() == [theirs]
        press(tab, "fold")
        assert not shown() and "payoff" in tab.text_content("#seats")
        press(tab, "Show the secrets")
        assert shown() == [mine, theirs]
