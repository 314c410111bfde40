"""What the language's words look like with no help, and what a ruleset's `look` changes."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import rulewright as rw
from rulewright.authoring.show.rules import resolved_text
from rulewright.authoring.show.state import as_players_see, picture, standing
from rulewright.loading import Loader
from rulewright.play import compiled
from rulewright.view import Piece, key_of, to_svg, to_text
from rulewright.view.looks import Looks


def variant(parent, text, **params):
    return Loader().load_text(f"rulewright: 1\nextends: {parent}\n{text}", "mine.yaml", params)


def after(game, moves=""):
    state = (rw.load(game) if isinstance(game, str) else game).start()
    for move in moves.split():
        state = state.play(move)
    return state


def names(state, cells):
    return " ".join(sorted(state.game.board.cells[cell].name for cell in cells))


def written(state):
    return [each.text for each in ElementTree.fromstring(to_svg(picture(state))).iter() if each.tag.endswith("text")]


def test_seeds_show_in_their_pits():
    state = after(variant("kalah", "look: null", pits=3, seeds=2), "c1")
    rows = [re.findall(r"\d+", line)[1:] for line in str(state).split("\n")[:2]]
    assert rows == [["0", "2", "2", "2"], ["2", "0", "3", "1"]]
    assert sorted(written(state)[-8:]) == sorted(rows[0] + rows[1])


def test_a_stack_can_be_read():
    state = after(rw.load("tak", {"size": 3}), "flat@a1 flat@b1 wall@c1 flat@a3 b1-a1=1")
    assert "a1, from the top down: ○F ●F" in str(state) and "(○F2)" in str(state)
    assert "a1: white&#x27;s flat, on black&#x27;s flat" in to_svg(picture(state), interactive=True)


def test_a_wall_is_a_line_between_the_cells():
    state = after(rw.load("quoridor", {"size": 3}), "a1n+a1ne+b1n b3-a3")
    assert "+━━━━━╋━━━━━+" in str(state)
    assert len(re.findall(r'd="M\d+ (\d+) \d+ \1M\d+ \1 \d+ \1" stroke="#0b6bb0"', to_svg(picture(state)))) == 1


def test_kinds_with_properties_differ_with_and_without_a_look():
    styled, plain = (Looks(picture(after(game))) for game in ("quarto", variant("quarto", "look: null")))
    pieces = [Piece(None, kind) for kind in plain.scene.kinds]
    assert len({plain.drawn_letter(piece) for piece in pieces}) == 16
    assert plain.letters["tall_dark_round_solid"] == "TlRh"
    assert len({styled.form(piece.kind) for piece in pieces}) == 16 and not any(map(styled.drawn_letter, pieces))
    assert [words for _, words in key_of(styled.scene)] == ["tall", "light", "round", "hollow"]


@pytest.mark.parametrize(
    ("ruleset", "params", "moves", "cells"),
    [
        ("tic-tac-toe", {}, "a1 b1 c3 c1 b2", "a1 b2 c3"),
        ("tic-tac-toe", {}, "a1 b1 a2", ""),
        ("tic-tac-toe", {}, "a1 b2 c3 a2 c2 c1 a3 b3 b1", ""),
        ("gomoku", {"size": 5, "length": 3}, "a1 a5 b1 b5 e3 e5 c1", "a1 b1 c1"),
        ("hex", {"columns": 3, "rows": 3}, "a1 b1 c3 b2 a2 c1 a3", "a1 a2 a3"),
        ("yavalath", {}, "e5 e1 f5 g1 g5", "e5 f5 g5"),
        ("havannah", {"size": 3}, "c1 c3 d1 d3 e1", "c1 d1 e1"),
    ],
)
def test_the_cells_that_decided_the_game_are_marked(ruleset, params, moves, cells):
    state = after(rw.load(ruleset, params), moves)
    assert names(state, (cell for cell, mark in picture(state).marks.items() if mark == "winning")) == cells


def test_a_region_follows_the_position():
    game = rw.load("hex", {"columns": 2, "rows": 3, "swap": True})
    sides = [names(state, picture(state).regions[0].cells) for state in (after(game), after(game, "a1 swap"))]
    assert sides == ["a1 a3 b1 b3", "a1 a2 a3 b1 b2 b3"]
    assert "black's sides: top, bottom" in str(after(game))


def test_bookkeeping_is_hidden_unless_the_look_shows_it():
    assert list(as_players_see(after("pig")).shared.variables) == ["pot"]
    assert list(standing(after("pig")).shared.variables) == ["pot", "rolling"]
    assert not as_players_see(after("checkers")).shared.variables
    shown = as_players_see(after(variant("pig", "look: {show: {rolling: true, pot: false}}")))
    assert list(shown.shared.variables) == ["rolling"]


def test_a_variant_changes_part_of_its_parents_look():
    style = picture(after(variant("checkers", "look: {colour: '#abc', pieces: {king: {size: large}}}"))).style
    king = style.pieces["king"]
    assert (style.board, style.colour, king.shape, king.size) == ("chequered", "#aabbcc", "crown", "large")


def test_a_look_changes_no_digest_and_no_result():
    look = "look: {board: holes, regions: {r: {cells: \"if 'odd' == 'even' then mine else top\"}}}"
    plain, styled = (variant("tic-tac-toe", text) for text in ("look: null", look))
    assert compiled(plain).key == compiled(styled).key
    assert compiled(plain).vocabulary.words == compiled(styled).vocabulary.words
    first, second = (rw.simulate(game, games=20, seed=1, workers=1) for game in (plain, styled))
    assert first.typical_game == second.typical_game


def test_a_look_that_no_longer_fits_refuses_no_game():
    renamed = variant("tic-tac-toe", "players: [a, b]")
    assert not picture(after(renamed)).style.players
    assert Loader().load_text(resolved_text(renamed)).players == ("a", "b")
    corner = "look: {regions: {c3: {colour: red}}}"
    assert [len(picture(after(variant("tic-tac-toe", corner, rows=rows))).regions) for rows in (3, 2)] == [1, 0]


@pytest.mark.parametrize(
    ("look", "at", "words"),
    [
        ("{board: checkered}", "checkered", "Did you mean 'chequered'?"),
        ("{color: red}", "color", "Did you mean 'colour'?"),
        ("{colour: 'red\" onload=\"x'}", "'red", "is not a colour"),
        ("{colour: '#12345'}", "'#12345", "is not a colour"),
        ("{players: {xx: {colour: red}}}", "xx", "no player called 'xx'"),
        ("{pieces: {mark: sqare}}", "sqare", "Did you mean 'square'?"),
        ("{pieces: {marks: square}}", "marks", "Did you mean 'mark'?"),
        ("{pieces: {mark: {colour: red}}}", "red", "its owner's colour"),
        ("{pieces: {mark: {supply: 2.5}}}", "2.5", "a whole number"),
        ("{pieces: {mark: {supply: top}}}", "top", "a whole number"),
        ("{pieces: {mark: {supply: stonez}}}", "stonez", "stonez"),
        ("{regions: {goal: {cells: topp}}}", "topp", "Did you mean 'top'?"),
        ("{regions: {goal: {colour: red}}}", "goal", "'goal'"),
        ("{regions: {top: {colour: gren}}}", "gren", "Did you mean 'green'?"),
        ("{show: {pot: false}}", "pot", "no variable"),
        ("{winning: line(mine)}", "line", "line"),
    ],
)
def test_a_fault_in_the_look_names_its_place(look, at, words):
    with pytest.raises(rw.RulesError) as raised:
        variant("tic-tac-toe", f"look: {look}")
    [problem] = raised.value.problems
    assert (problem.file, problem.span.line) == ("mine.yaml", 3)
    assert problem.span.text.startswith(at) and words in str(raised.value)


def test_the_looks_text_stays_text():
    odd = '"<b>\\e[2J"'
    look = f"look: {{pieces: {{mark: {{symbol: {odd}}}}}, regions: {{{odd}: {{cells: top, colour: x, text: {odd}}}}}}}"
    state = after(variant("tic-tac-toe", look), "a1")
    scene = picture(state)
    for svg in (to_svg(scene, interactive=True, legend=True), *(icon for icon, _ in key_of(scene))):
        assert not [each for each in ElementTree.fromstring(svg).iter() if each.tag.endswith("}b")]
    assert "<b>�[2J" in written(state) and "<b>�[2J: a3" in str(state) and "\x1b" not in str(state)


@pytest.mark.parametrize("board", ["chequered", "crossings", "holes", "pits", "spikes"])
@pytest.mark.parametrize("ruleset", ["y", "nine-mens-morris", "dots-and-boxes", "oware"])
def test_any_style_can_be_drawn_on_any_board(ruleset, board):
    regions = ", ".join(f"{it}: {{cells: border, paint: {it}, text: [a, b]}}" for it in ("fill", "sides", "outline"))
    state = after(variant(ruleset, f"look: {{board: {board}, regions: {{{regions}}}}}"))
    state = state.play(state.legal_moves[0])
    assert to_svg(picture(state), interactive=True).count("data-cell=") == len(state.game.board.cells)
    assert "fill: " in str(state)


def test_a_race_is_drawn_with_a_track_arrows_and_tokens():
    scene = picture(after("snakes-and-ladders", "roll:1"))
    cells = {cell.name: (cell.column, cell.row) for cell in scene.board.cells}
    assert [cells[name] for name in ("1", "10", "11", "100")] == [(1, 1), (10, 1), (10, 2), (1, 10)]
    words = " ".join(to_text(scene).plain.split())
    assert "ladders: 1 to 38, 4 to 14" in words and "red: 38" in words and "blue:" not in words
    for paint in ("arrows", "tokens"):
        without = tuple(region for region in scene.regions if region.paint != paint)
        assert to_svg(scene).count("<path") > to_svg(replace(scene, regions=without)).count("<path")


@pytest.mark.parametrize("arrows", ["a1", "[a1, b2]", "[[a1, a1]]", "[[1, 2]]", "[[a1, b2, c3]]"])
def test_an_arrow_needs_two_cells(arrows):
    with pytest.raises(rw.RulesError, match="An arrow joins two cells"):
        variant("tic-tac-toe", f"look: {{regions: {{way: {{arrows: '{arrows}'}}}}}}")
    assert picture(after(variant("tic-tac-toe", "look: {regions: {way: {arrows: [[a1, b2]]}}}"))).regions[0].arrows


def test_a_board_that_wraps_shows_where():
    plain, round_one = (picture(after(name)) for name in ("connect-four", "connect-four-cylinder"))
    assert "stroke-dasharray" in to_svg(round_one) and "stroke-dasharray" not in to_svg(plain)
    assert [words for _, words in key_of(round_one)] == ["joined sides"]


def test_the_key_spells_names_without_underscores():
    text = "rulewright: 1\nextends: tic-tac-toe\npieces: {big_mark: {}}\n"
    text += "look: {regions: {hot_spot: {cells: b2, colour: red}}}"
    key = key_of(picture(rw.Loader().load_text(text).start()))
    assert [words for _, words in key][-2:] == ["big mark", "hot spot"]
