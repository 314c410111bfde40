"""The studio shows one player's view: two games that a player cannot tell apart give them the same page."""

import random

import pytest

import rulewright as rw
from compiler.secret_rulesets import secret_ruleset
from library.games import load
from rulewright.editor import Document, hover
from rulewright.explain.endings import announcement, explain_ending
from rulewright.explain.refusals import explain
from rulewright.play import compiled, raw, seen_by
from rulewright.records import Record
from rulewright.ruleset import bundled
from rulewright.studio.board_controller import Controller
from rulewright.studio.error_text import error_text, without_moves
from rulewright.studio.gallery import summary_of
from rulewright.studio.lit_board import evaluation_of
from rulewright.studio.match import PERSON, Match
from rulewright.studio.view_model import view_model_of
from rulewright.view import to_text
from rulewright.view.scenes import scene_of

GAMES = ["goofspiel", "liars-dice", "dominoes", "connectombola-secret", "genitri-hand"]
KUHN = "deal:jack deal:king"


def table(game, moves="", seats=(PERSON, PERSON)):
    controller = Controller(Match(load(game) if isinstance(game, str) else game, 1, seats))
    assert controller.match.replay(moves.split() if isinstance(moves, str) else moves) is None
    return controller


def listed(controller):
    return [move for move, _ in view_model_of(controller).moves]


def twins(game, stream):
    """Pairs of games that differ in one move, each with the seat of a player who cannot tell them apart."""
    states = [game.start()]
    while not states[-1].is_over and len(states) < 40:
        states.append(states[-1].play(stream.choice(states[-1].legal_moves)))
    moves = [str(move) for move in states[-1].history]
    for at in stream.sample(range(len(moves)), min(len(moves), 12)):
        other = states[at].play(stream.choice(states[at].legal_moves))
        end = stream.randint(at + 1, len(moves))
        for move in moves[at + 1 : end]:
            if move in map(str, other.legal_moves):
                other = other.play(move)
        for seat, player in enumerate(game.players):
            if other.history != states[end].history and other.view(player) == states[end].view(player):
                yield seat, moves[:end], [str(move) for move in other.history]


def all_that_is_shown(game, seat, moves, tried):
    controller = table(game, moves, [PERSON if at == seat else "random" for at in range(len(game.players))])
    vocabulary, shown = compiled(game).vocabulary, [view_model_of(controller)]
    for name in [*vocabulary.variables, *vocabulary.decks, "score"]:
        shown += (evaluation_of(controller.seen, each) for each in [name, *(f"{name}({p})" for p in game.players)])
    shown += (evaluation_of(controller.seen, f"pieces({kind})") for kind in vocabulary.kinds)
    for move in tried:
        if move not in map(str, controller.seen.legal_moves):
            controller.play(move)
            shown.append(controller.note)
    controller.step(-1)
    return [*shown, view_model_of(controller)]


def pairs_compared(game, rounds):
    stream, compared = random.Random(1), 0
    for _ in range(rounds):
        for seat, ours, theirs in list(twins(game, stream))[:3]:
            tried = [*ours[-2:], *theirs[-2:]]
            assert all_that_is_shown(game, seat, ours, tried) == all_that_is_shown(game, seat, theirs, tried)
            compared += 1
    return compared


@pytest.mark.parametrize(
    "name", ["kuhn-poker", "geister", *(pytest.param(it, marks=pytest.mark.exhaustive) for it in GAMES)]
)
def test_equal_views_give_equal_pages(name):
    game = rw.load(name, {"open_bids": False}) if name == "goofspiel" else load(name)
    assert pairs_compared(game, 1 if name in ("geister", "dominoes") else 4)


@pytest.mark.exhaustive
def test_equal_views_give_equal_pages_in_generated_games():
    games = (rw.Loader().load_text(secret_ruleset(seed), "generated.yaml") for seed in range(8, 24))
    assert sum(pairs_compared(game, 2) for game in games) > 16


def test_two_people_hand_the_screen_over():
    controller = table("kuhn-poker", KUHN)
    assert (view_model_of(controller).awaited, listed(controller)) == ("first", ["deal:?", "deal:?"])
    controller.play("bet")
    assert controller.note.summary == "first moves here, and does not have the screen."
    controller.hand_over("first")
    assert listed(controller) == ["deal:jack", "deal:?"]
    controller.play("bet")
    controller.hand_over("first")  # a second click
    controller.step(-1)
    assert listed(controller) == ["deal:?", "deal:?", "bet"] and controller.move_input is None
    controller.step(1)
    controller.hand_over("second")
    controller.step(-1)
    assert listed(controller) == ["deal:?", "deal:king", "bet"] and controller.move_input is None
    controller.step(1)
    controller.undo()
    assert (view_model_of(controller).awaited, listed(controller)) == ("first", ["deal:?", "deal:?"])


def test_the_piece_last_held_is_not_handed_over():
    controller = table("geister")
    controller.hand_over("white")
    controller.hold(("place", "evil"))
    controller.press("b1")
    controller.hand_over("black")
    assert listed(controller) == ["?@b1"] and controller.move_input.tool == ("place", "good")
    assert 'aria-label="b1: white&#x27;s piece, face down' in view_model_of(controller).board
    assert "○?" in (drawn := to_text(scene_of(raw(controller.seen))).plain) and "? face down" in drawn


def test_a_hint_goes_when_the_view_changes_and_a_hover_keeps_a_secret():
    controller = table("kuhn-poker", KUHN)
    document = Document(text := bundled()["kuhn-poker"].read_text(encoding="utf-8"))
    controller.see_all(True)
    controller.suggest("check")
    assert controller.note.hint and hover(document, text.index("card(second)"), controller.seen).value.endswith("king")
    controller.see_all(False)
    controller.suggest("check")
    assert not controller.note.hint
    assert hover(document, text.index("card(second)"), controller.seen).value.endswith("something unseen")


def test_teams_and_payoffs_are_shown():
    view = view_model_of(table("kuhn-poker", f"{KUHN} bet call"))
    assert [(seat.facts[0].name, seat.facts[0].value) for seat in view.seats] == [("payoff", "-2"), ("payoff", "+2")]
    assert view.note.summary == "Shown: second's card: king; first's card: jack."
    state = load("dominoes").start()
    while not state.is_over:
        state = state.play(state.legal_moves[0])
    view = view_model_of(table("dominoes", list(map(str, state.history)), [PERSON] * 4))
    won = [seat for seat in view.seats if seat.badge == "winner"]
    assert view.status.startswith(f"{won[0].player} and {won[1].player} win, ")
    assert {seat.facts[0].value for seat in won} == {state.outcome.team.replace("_", " ")}


def test_explanations_make_nothing_up_from_placeholders():
    rules = "rulewright: 1\nextends: kuhn-poker\nmoves: {bet: {require: {be sure: card(opponent) == jack}}}"
    state = table(rw.Loader().load_text(rules, "leaky.yaml"), "deal:jack deal:king").match.state
    assert "be sure" in explain(raw(state), "bet").reason
    assert explain(raw(seen_by(state, 0)), "bet").reason.startswith("That depends on something that first does not")
    drawn = table(rw.load("goofspiel", {"cards": 2}), "deal:1 bid=1 bid=1 deal:2 bid=2 bid=2").match.state
    assert announcement(raw(drawn)).startswith("It is a draw") and "After bid=2" in explain_ending(raw(drawn)).reason


def test_lists_of_games_and_faults_do_not_give_the_moves_away(folder):
    record = Record("mine.yaml", "rulewright: 1\nextends: kuhn-poker\n", [PERSON] * 2, 1, KUHN.split())
    assert summary_of(folder, record) == "2 moves"
    faulty = rw.Loader().load_text(record.rules + "after_each_move: {fail: {add: {stake: 1}}}", "faulty.yaml")
    with pytest.raises(rw.RulesError, match=KUHN) as fault:
        table(faulty, KUHN).match.play("bet")
    assert "stake" in error_text(without_moves(fault.value)) and "king" not in error_text(without_moves(fault.value))
