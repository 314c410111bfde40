"""The games with secrets. Those that OpenSpiel has go in step with it, and views match its information states."""

import random

import pyspiel
import pytest

from library.games import after, load, random_game, texts
from library.spiel import numbers
from rulewright.play import raw


def kuhn_move(text, ours):
    if text.startswith("Deal"):
        return f"deal:{('jack', 'queen', 'king')[numbers(text)[0]]}"
    answers = {"Pass": "fold", "Bet": "call"} if ours.evaluate("facing_a_bet") else {"Pass": "check", "Bet": "bet"}
    return answers[text]


def liars_move(text, ours):
    if text.startswith("Roll"):
        return f"roll:{numbers(text)[0]}"
    return "liar" if text == "Liar" else "bid={}/{}".format(*numbers(text))


def goofspiel_move(text, ours):
    return f"{'deal:' if text.startswith('Deal') else 'bid='}{numbers(text)[-1]}"


def in_step(ours, theirs, read, choose=None):
    """Each pair of states where a player moves or the game is over: of the whole tree, or of one game by `choose`."""
    if theirs.is_terminal():
        while not ours.is_over:  # OpenSpiel plays Goofspiel's last round itself
            (only,) = ours.legal_moves
            ours = ours.play(only)
        yield ours, theirs
        return
    moves = {read(theirs.action_to_string(action), ours): action for action in theirs.legal_actions()}
    assert texts(ours) == sorted(moves) and ours.is_chance == theirs.is_chance_node(), ours.history
    if ours.is_chance:
        assert len({chance for _, chance in theirs.chance_outcomes()}) == 1
    else:
        assert ours.mover == ours.game.players[theirs.current_player()]
        yield ours, theirs
    for text in [choose(sorted(moves))] if choose else moves:
        yield from in_step(ours.play(text), theirs.child(moves[text]), read, choose)


def pairs_of(name, params, spiel, read, choose=None):
    theirs = pyspiel.load_game(spiel)
    if theirs.get_type().dynamics == pyspiel.GameType.Dynamics.SIMULTANEOUS:
        theirs = pyspiel.convert_to_turn_based(theirs)
    for ours, state in in_step(load(name, **params).start(), theirs.new_initial_state(), read, choose):
        if ours.is_over:
            payoffs = list(ours.outcome.payoffs.values())
            assert state.returns() == (payoffs if name == "kuhn-poker" else [2 * each - 1 for each in payoffs])
        yield ours, state


def exhaustive(*values):
    return pytest.param(*values, marks=pytest.mark.exhaustive)


@pytest.mark.parametrize(
    ("name", "params", "spiel", "read", "count"),
    [
        ("kuhn-poker", {}, "kuhn_poker", kuhn_move, 12),
        ("liars-dice", {"sides": 3}, "liars_dice(dice_sides=3)", liars_move, 192),
        ("goofspiel", {"cards": 3, "open_bids": False}, "goofspiel(num_cards=3,imp_info=true)", goofspiel_move, 90),
        exhaustive("liars-dice", {"sides": 4}, "liars_dice(dice_sides=4)", liars_move, 1024),
        exhaustive(
            "goofspiel", {"cards": 4, "open_bids": False}, "goofspiel(num_cards=4,imp_info=true)", goofspiel_move, 3608
        ),
    ],
)
def test_over_the_whole_tree_views_are_equal_where_information_states_are(name, params, spiel, read, count):
    pairs = [pair for pair in pairs_of(name, params, spiel, read) if not pair[0].is_over]
    for seat, player in enumerate(pairs[0][0].game.players):
        matched = {(ours.view(player), theirs.information_state_string(seat)) for ours, theirs in pairs}
        assert len(matched) == len({view for view, _ in matched}) == len({text for _, text in matched})
    assert len({ours.view(ours.mover) for ours, _ in pairs}) == count


def test_with_open_bids_a_view_is_the_history_of_the_finished_rounds():
    """OpenSpiel's information state here forgets the order of the bids, so its history stands in for it."""
    pairs = pairs_of("goofspiel", {"cards": 3}, "goofspiel(num_cards=3)", goofspiel_move)
    matched = {
        (ours.view(ours.mover), (theirs.current_player(), *theirs.history()[: -theirs.current_player() or None]))
        for ours, theirs in pairs
        if not ours.is_over
    }
    assert len(matched) == len({view for view, _ in matched}) == len({history for _, history in matched}) == 114


@pytest.mark.parametrize(
    ("name", "params", "spiel", "read"),
    [
        ("liars-dice", {}, "liars_dice", liars_move),
        ("liars-dice", {"dice": 5}, "liars_dice(numdice=5)", liars_move),
        ("goofspiel", {}, "goofspiel", goofspiel_move),
    ],
)
def test_random_games_of_full_size_go_in_step(name, params, spiel, read):
    for seed in range(30):
        *_, (ours, _) = pairs_of(name, params, spiel, read, random.Random(seed).choice)
        assert ours.is_over


def test_secret_cards_change_no_move_of_connectombola():
    states = random_game(load("connectombola-secret", cards=6), 1)
    moves = [str(move) for move in states[-1].history]
    opened = after(load("connectombola", cards=6), " ".join(moves))
    assert opened.outcome == states[-1].outcome and opened.pieces("red") == states[-1].pieces("red")
    assert states[2].view("red").history == (moves[0], "deal:?")


def test_dominoes_follow_the_rules_as_written_out_here():
    pips = {name: at for at, name in enumerate(["blank", "one", "two", "three", "four", "five", "six"])}
    endings = set()
    for seed in range(25):
        states = random_game(load("dominoes"), seed)
        moves = [str(move) for move in states[-1].history]
        hands = [{move.removeprefix("deal:") for move in moves[at : at + 7]} for at in range(0, 28, 7)]
        seat, ends = next(at for at, hand in enumerate(hands) if "six_six" in hand), None

        def halves(tile):
            return [pips[half] for half in tile.split("_")]

        for state, move in zip(states[28:], moves[28:], strict=False):
            sides = ends if ends and ends["left"] != ends["right"] else {"left": ends and ends["left"]}
            legal = [f"{side}={tile}" for side, end in sides.items() for tile in hands[seat] if end in halves(tile)]
            assert state.mover == state.game.players[seat]
            assert texts(state) == (sorted(legal) or ["pass"] if ends else ["left=six_six"])
            if move != "pass":
                (side, tile), ends = move.split("="), ends or {"left": 6, "right": 6}
                hands[seat].remove(tile)
                ends[side] = sum(halves(tile)) - ends[side]
            seat = (seat + 1) % 4
        held = [sum(sum(halves(tile)) for hand in hands[team::2] for tile in hand) for team in (0, 1)]
        won = [not all(hands[team::2]) if not all(hands) else held[team] <= held[1 - team] for team in (0, 1)]
        assert list(states[-1].outcome.payoffs.values()) == [each / sum(won) for each in won] * 2
        endings.add(all(hands))
    assert endings == {True, False}


def test_in_geister_only_a_captured_ghost_s_kind_shows():
    game = load("geister")

    def state(kinds, more=""):
        homes = zip("b1 c1 d1 e1 b2 c2 d2 e2".split(), "b6 c6 d6 e6 b5 c5 d5 e5".split(), kinds, strict=True)  # noqa: SIM905
        moves = (f"{('good', 'evil')[at % 2]}@{white} {kind}@{black}" for at, (white, black, kind) in enumerate(homes))
        return after(game, f"{' '.join(moves)} b2-b3 b5-b4 {more}")

    one, other = ["good"] * 4 + ["evil"] * 4, ["evil"] * 4 + ["good"] * 4
    assert state(one).view("white") == state(other).view("white") != state(one).view("black")
    assert (state(one).view("white").kind("b4"), state(one).view("black").kind("b4")) == ("?", "evil")
    assert state(one, "b3-b4").view("white") != state(other, "b3-b4").view("white")
    assert raw(state(one)).kind("b4") == "evil"
