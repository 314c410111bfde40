"""Playing by pointing and clicking, without a browser."""

import random

import pytest

import rulewright as rw
from rulewright.authoring.controls import gesture_of
from rulewright.authoring.show.facts import dice_of
from rulewright.ruleset import bundled
from rulewright.studio.board_controller import Controller
from rulewright.studio.chooser import WHICH_RULE
from rulewright.studio.lit_board import evaluation_of
from rulewright.studio.match import OPPONENT, PERSON, Match
from rulewright.studio.view_model import view_model_of


def controller_of(ruleset, after="", seats=(PERSON,) * 6, **params):
    controller = Controller(Match(rw.load(ruleset, params), 1, seats))
    assert controller.match.replay(after.split()) is None
    return controller


def marked(controller, mark, lit=()):
    scene = controller.scene(lit)
    return {scene.board.cells[cell].name for cell, each in scene.marks.items() if each == mark}


def play_by_hand(controller, gesture):
    """Makes the move as a person would: choose from the tray, point, turn until it looks right, click, choose."""
    state = controller.match.state
    begin_by_hand(controller, gesture)
    while controller.match.state is state:
        question = view_model_of(controller).question
        value = gesture.rule if question.name == WHICH_RULE else dict(gesture.choices)[question.name]
        assert value in dict(question.answers)
        controller.answer(value)


def begin_by_hand(controller, gesture):
    names = [cell.name for cell in controller.match.game.board.cells]
    if gesture.verb == "say":
        assert any(
            choice.tool == ("say", gesture.stem) and choice.is_legal for choice in view_model_of(controller).tray
        )
        return controller.say(gesture.stem)
    controller.hold((gesture.verb, gesture.kind))
    if gesture.origin is not None:
        controller.press(names[gesture.origin])
    for cell in gesture.cells:
        assert names[cell] in marked(controller, "legal")
        controller.point(names[cell], None)
        for _ in range(20):
            if gesture.verb != "place" or controller.move_input.preview().stem == gesture.stem:
                return controller.press(names[cell])
            controller.turn(1)


@pytest.mark.parametrize("ruleset", bundled())
@pytest.mark.exhaustive
def test_random_moves_of_every_ruleset_can_be_made_by_hand(ruleset):
    controller, stream = controller_of(ruleset), random.Random(ruleset)
    match, length = controller.match, 70 if ruleset == "nine-mens-morris" else 12  # long enough to take and to move
    while len(match.moves) < length and not match.state.is_over:
        before, move = list(match.moves), stream.choice(match.state.legal_moves)
        if not match.is_for_a_person(match.state):
            match.play(str(move))
        else:
            controller.hand_over(match.state.mover)
            play_by_hand(controller, gesture_of(move))
        assert match.moves == [*before, str(move)]
    assert view_model_of(controller).board.count("data-cell=") == len(match.game.board.cells)


@pytest.mark.parametrize(("swap", "words"), [(True, ["swap"]), (False, [])])
def test_the_tray_has_no_word_that_a_param_has_switched_off(swap, words):
    assert [choice.tool[1] for choice in view_model_of(controller_of("hex", swap=swap)).tray] == words


@pytest.mark.parametrize(
    ("offset", "move"), [(0.2 + 0.1j, "start@e5:ne"), (-0.2j, "start@e5:s"), (-0.2, "start@e5:nw")]
)
def test_a_port_faces_the_pointer(offset, move):
    controller = controller_of("genitri")
    controller.point("e5", offset)
    assert controller.ghost()
    controller.press("e5")
    assert controller.match.moves == [move]


def test_turning_goes_clockwise_and_outweighs_the_pointer():
    controller, seen = controller_of("genitri"), []
    for _ in range(4):
        controller.point("e5", 0.2 + 0.1j)
        seen.append(controller.move_input.preview().ports[0])
        controller.turn(1)
    assert seen == ["ne", "s", "nw", "ne"]


def test_a_direction_is_chosen_by_the_next_cell():
    controller = controller_of("abalone")
    controller.press("e3")
    assert view_model_of(controller).question.name == WHICH_RULE
    controller.answer("push along the line")
    assert {"d4", "e4"} <= marked(controller, "legal")
    controller.press("e4")
    assert controller.match.moves == ["e3=ne"]


def test_cards_show_their_steps_and_every_die_is_shown():
    view = view_model_of(controller_of("onitama", "deal:tiger deal:crab deal:ox deal:eel deal:boar"))
    cards = [fact for facts in (*(seat.facts for seat in view.seats), view.shared) for fact in facts]
    assert sorted(card.value for card in cards) == ["boar", "crab", "eel", "ox", "tiger"]
    assert len({card.icon for card in cards} - {""}) == 5
    assert dice_of(view_model_of(controller_of("cant-stop", "roll:1+6+3+3")).chance) == (1, 6, 3, 3)


def test_a_pentomino_turns_flips_and_keeps_its_pose_as_the_pointer_moves():
    controller = controller_of("pentominoes")
    controller.hold(("place", "L"))
    controller.point("d4", None)
    seen = [controller.move_input.preview().text]
    for step in (lambda: controller.turn(1), controller.flip, lambda: controller.point("e5", None)):
        step()
        seen.append(controller.move_input.preview().text)
    assert seen == ["L@d3+e3+d4+d5+d6", "L@c3+c4+d4+e4+f4", "L@e3+b4+c4+d4+e4", "L@f4+c5+d5+e5+f5"]


@pytest.mark.parametrize(
    ("ruleset", "after", "tool", "clicks", "rule"),
    [
        ("genitri", "start@d5:n", ("place", "start"), "e5", "keep a gap to the opponent's open ends"),
        ("genitri", "start@d5:n start@j5:n", ("place", "path"), "e1", "join one of my open ends"),
        ("connectombola", "deal:1 deal:2", None, "2", "the number is on my card"),
        ("checkers", "", None, "a3 a5", "slide"),
    ],
)
def test_a_forbidden_cell_names_its_rule(ruleset, after, tool, clicks, rule):
    controller = controller_of(ruleset, after)
    if tool:
        controller.hold(tool)
    for cell in clicks.split():
        controller.press(cell)
    assert controller.match.moves == after.split()
    assert controller.note.is_refusal and f"'{rule}'" in controller.note.reason + controller.note.details
    assert cell in marked(controller, "forbidden")


def test_a_kind_that_cannot_be_placed_says_why():
    controller = controller_of("genitri")
    controller.hold(("place", "block"))
    assert "'open with a start stone'" in controller.note.reason
    assert not marked(controller, "legal")


def test_a_piece_is_picked_up_exchanged_put_back_and_dragged():
    controller = controller_of("checkers")
    assert marked(controller, "legal") == {"a3", "c3", "e3", "g3"}
    controller.press("a3")
    controller.press("c3")
    assert (marked(controller, "selected"), marked(controller, "legal")) == ({"c3"}, {"b4", "d4"})
    controller.press("c3")
    assert not marked(controller, "selected")
    controller.drag("e3", "f4")
    assert controller.match.moves == ["e3-f4"]


def test_undo_returns_to_the_persons_last_choice_and_chance_deals_the_same_again():
    match = controller_of("pig", "roll", seats=(PERSON, OPPONENT)).match
    rolls = []
    for _ in range(5):
        rolls.append(match.choice(match.state))
        match.play(rolls[-1])
        match.undo()
        assert match.moves == []
        match.play("roll")
    assert len(set(rolls)) == 1
    assert len({Match(match.game, seed).choice(match.state) for seed in range(40)}) == 6


def test_agents_wait_while_an_earlier_position_is_on_show():
    controller = controller_of("tic-tac-toe", "a1 b1 a2", seats=("random", "random"))
    assert controller.match.runs_by_itself
    controller.show(1)
    controller.press("c3")
    assert not controller.match.runs_by_itself and len(controller.match.moves) == 3
    controller.pause_or_resume()
    assert controller.match.runs_by_itself and controller.match.moves == ["a1"]


def test_new_rules_keep_the_moves_that_are_still_legal():
    controller = controller_of("tic-tac-toe", "a1 b1 a2 b2")
    controller.change_rules(rw.load("tic-tac-toe", {"length": 2}))
    assert controller.match.moves == ["a1", "b1", "a2"]
    assert "Move 4" in controller.note.summary
    assert view_model_of(controller).status == "x wins, by the rule 'make a line'"
    controller.change_rules(rw.load("tic-tac-toe"))
    assert (controller.match.moves, controller.match.shown, controller.match.paused) == (
        ["a1", "b1", "a2", "b2"],
        4,
        False,
    )


def test_an_expression_lights_its_region_or_says_what_is_wrong():
    controller = controller_of("tic-tac-toe", "a1")
    sound, faulty = (evaluation_of(controller.match.state, text) for text in ("beside(theirs)", "besid(theirs)"))
    assert marked(controller, "highlight", sound.cells) == {"a2", "b1"}
    assert faulty.is_fault and "'beside'" in faulty.text


def test_stocks_cards_and_dice_are_on_show():
    first = view_model_of(controller_of("genitri", "start@d5:n")).seats[0]
    assert [(fact.name, fact.value) for fact in first.facts[:3]] == [("score", "1"), ("start", "2"), ("block", "3")]
    tombola = view_model_of(controller_of("connectombola", "deal:1 deal:2"))
    assert len(tombola.seats[0].facts[0].cells) == 15 and tombola.shared[0].value == "94"
    assert view_model_of(controller_of("pig", "roll roll:4")).chance.drawn == 4
