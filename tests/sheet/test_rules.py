"""What a rule sheet says."""

import random
import re

import pytest

from compiler.backends import game_of as generated_game
from compiler.generating import BOARDS, Generator
from compiler.naive import Geometry
from compiler.secret_rulesets import secret_ruleset
from compiler.test_expressions import ruleset
from library.games import load
from rulewright import Game
from rulewright.play import compiled
from rulewright.ruleset import bundled, read_text
from rulewright.sheet import rule_sheet
from sheet.making import FORMULA, prose, said, sheet_of

SAMPLE = ("genitri", "checkers", "kuhn-poker")
EVERY_GAME = [pytest.param(it, marks=[] if it in SAMPLE else [pytest.mark.exhaustive]) for it in bundled()]
BROKEN_GRAMMAR = re.compile(
    r"\byou(?:'s| is| has| does)\b|\b(?:the|a|no|its) the\b|\ba [aeio](?!ne)\w|\b1 (?:times|turns)"
)


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_sheet_has_its_sections_every_example_and_no_formula(name):
    sheet, rules = sheet_of(name), compiled(load(name)).ruleset
    text = prose(sheet)
    sections = [text.index(f"\n{each}\n") for each in ("Components", "Set-up", "A turn", "How it ends")]
    assert sections == sorted(sections)
    assert not FORMULA.search(text) and not BROKEN_GRAMMAR.search(text)
    assert all(example.lower() in text.lower() for example in rules.layers[0].section("examples").entries)
    assert ("What changed from" in text) == (len(rules.layers) > 1)
    assert len(sheet.warnings) == bool(compiled(load(name)).extensions.score or compiled(load(name)).extensions.end)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("genitri", "The cells too close to your opponent's open ends: The cells beside one of the open ends"),
        ("genitri", "Not allowed: a block on d5."),
        ("genitri", "This is not the game on this sheet: here 'gap' is 'opening'."),
        ("checkers", "at least 80 turns have passed since the last turn with a capture or a man's move"),
        ("checkers", "The landing cell is on row 8 (for black), or on row 1 (for white)."),
        ("checkers", "If the piece is a king, move one of your pieces to an empty cell one step diagonally from it."),
        ("connectombola", "A player's upper corner: For red: 1. For green: 10."),
        ("kuhn-poker", "Only you see your card."),
        ("kuhn-poker", "If you have won, your payoff is your opponent's stake."),
        ("goofspiel", "All players choose their moves at the same time."),
        ("dominoes", "North and south are a team."),
        ("dominoes", "Move the chosen tile from your hand to the laid pile"),
        ("geister", "They stand face down"),
        ("genitri-hand", "Each player's bag: 36 paths and 6 branches."),
    ],
)
def test_a_sheet_says_what_a_player_needs(name, sentence):
    assert sentence in prose(sheet_of(name))


def test_params_are_filled_in_and_what_they_switch_off_is_left_out():
    usual, other = (prose(rule_sheet(load("gomoku", size=7, overline=it))) for it in ("wins", "loses"))
    assert "You win if you have 5 stones in a row." in usual and "too long" not in usual.partition("Examples")[0]
    assert "You win if you have exactly 5 stones in a row." in other and "You lose if you have 6 stones" in other


def test_a_variant_opens_with_what_changed_in_settings_and_in_the_rules_that_use_them():
    text = said("name: Short\nparams: {length: 2}\nafter_each_move: {again: {when: to == b2, next: me}}")
    opening = text.partition("\nComponents\n")[0]
    assert "What changed from Tic-tac-toe" in opening and "(marks in a row that win) is 2, not 3." in opening
    assert "Now: you win if you have 2 marks in a row. Before: you win if you have 3 marks in a row." in opening
    assert "New: the effect 'again'. If the chosen cell is b2, you move again." in opening


def test_a_summary_that_settings_have_outdated_is_marked():
    text = prose(rule_sheet(load("tic-tac-toe", length=2)))
    assert re.findall(r".*Three of your marks", text) == [
        "Tic-tac-toe in short, without these changes: Take turns to mark a cell. Three of your marks"
    ]


def test_an_author_s_words_stand_for_an_effect_until_a_variant_changes_it():
    told = "If the last seed fell into an empty pit of yours"
    assert told in prose(sheet_of("kalah"))
    changed = said("moves: {sow a pit: {then: {capture: {when: held(spot) == 3}}}}", "kalah")
    assert told not in changed and "the cell where the last seed fell holds exactly 3 seeds" in changed


def test_a_wording_with_a_full_stop_is_not_explained_unless_a_setting_has_changed():
    rules = 'define: {far as "the far cells%s": "away(last, compass, length - 1)"}\nmoves: {mark a cell: {at: far}}'
    entry = "The far cells: The cells exactly"
    assert entry in said(rules % "") and entry not in said(rules % ".")
    assert entry in said(rules % ".", length=4)


def test_a_large_fixed_region_gets_a_diagram():
    rules = "params: {rows: 6, columns: 6}\nmoves: {mark a cell: {require: {dark: odd(row(to) + column(to))}}}"
    text = said(rules)
    assert "Dark: The chosen cell is marked in diagram 1." in text and "\nDiagram 1" in text


def test_an_if_within_a_loop_or_at_another_time_is_not_told_as_a_case_of_the_whole():
    text = said("score: sum(if c in top then 2 else 1 for c in mine) + before_bonus\ndefine: {before_bonus: 0}")
    assert "Your score is the total, over your marks, of (2 if that piece is on the top row, or else 1)." in text


def test_an_example_that_no_longer_holds_is_left_out_with_a_warning():
    sheet = rule_sheet(load("genitri", gap="opening"))
    assert sheet.warnings == (
        "The example 'start stones keep the gap' does not hold under these rules, and is left out.",
    )
    assert "Start stones keep the gap" not in prose(sheet)


def test_what_a_plugin_decides_is_said_to_be_missing():
    assert "(the plugin 'mercy') has the last word on when the game ends" in prose(sheet_of("reversi-mercy"))


@pytest.mark.parametrize(
    ("audience", "sentence"),
    [
        ("others", "Everyone but you sees your bid."),
        ("nobody", "Nobody sees your bid."),
        ("x", "Your bid: if you are x, only x sees it; if you are o, only x sees it."),
    ],
)
def test_each_audience_of_a_secret_is_named(audience, sentence):
    assert sentence in said(f"variables: {{bid: {{per: player, start: 0, seen_by: {audience}}}}}")


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(it, marks=pytest.mark.exhaustive) for it in range(3, 40))])
def test_generated_rulesets_have_sheets_without_formulas(seed):
    rng = random.Random(seed)
    board = rng.choice(BOARDS[:8])
    term = Generator(rng, Geometry(generated_game(ruleset(board)).board)).term
    effects = [(sort, term(sort, rng.randint(1, 3))) for sort in "RWNT"]
    moves = [(None, term("T", 3, ("to",))), (term("R", 2, ("from",)), term("T", 2, ("from", "to")))]
    for game in (generated_game(ruleset(board, effects, moves)), Game(read_text(secret_ruleset(seed)))):
        text = prose(rule_sheet(game)).partition("\n")[2]
        assert "How it ends" in text and not FORMULA.search(text), FORMULA.search(text)


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("genitri", "Those stones with a port facing an empty cell."),
        ("los-alamos", "from it and at the cell that a pawn has just passed over."),
        ("chess", "Move one of your pawns standing one step straight forward from your back row, to"),
        ("einstein", "one\n1 each\n"),
        ("einstein", "A draw is never due when nothing is left to draw."),
        ("y", "The right side: a11, b10,"),
        ("dominoes", "\nThe cards\n"),
        ("king-of-the-hill", "Changed: the board. The region 'hill' is d4, d5, e4 and e5."),
        ("twelve-mens-morris", "Changed: the board. These are now beside each other: a1 and b2; a7 and b6;"),
        ("three-check", "Changed: the memory of past positions. Now: a position is what lies on the board,"),
    ],
)
def test_a_reader_need_not_guess(name, sentence):
    assert sentence in prose(sheet_of(name))


def test_rules_without_words_of_their_own_read_plainly():
    text = said("""
        moves:
          hop:
            move: mine
            to: empty
            require:
              near: distance(from, to) == 2
              over the middle: only(between(from, to)) == b2
          pick: {take: "cells(c for c in theirs if beside(c) & theirs == nowhere)"}
          leave: {move: outer, to: empty}
        define: {'outer as "<me>''s marks on the rim"': mine & border}
    """)
    assert "Move one of your marks on the rim to an empty cell." in text
    assert "Distance: The fewest steps" in text
    assert "The cell between the starting cell and the target cell is b2." in text
    assert (
        "Take off the board one of your opponent's marks for which your opponent has no marks beside that piece" in text
    )
