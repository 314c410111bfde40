"""Each kind of change does what its `about` says. These play on the Python back end only."""

import pytest

import rulewright as rw
from library.games import NAMES, after, load, texts
from rulewright.play import compiled
from rulewright.suggest import candidates
from rulewright.suggest.candidates import Candidate, Loader
from rulewright.suggest.catalogue import scales_for
from rulewright.suggest.catalogue.registry import KINDS
from rulewright.suggest.changes import Change, changed, pair, variant_text
from rulewright.suggest.keeping import Kept, checked_names
from suggest.sampling import changes_of, original_of

BRIDGE = """
rulewright: 1
name: Bridge
players: [north, east]
board: {grid: hex, shape: rhombus, columns: 4, rows: 4}
pieces: {peg: {count: 9}}
moves:
  set a peg: {place: peg, at: empty}
end:
  join: {when: "if me == north then connects(mine, top, bottom) else connects(mine, left, right)", winner: me}
"""


def written(text):
    return rw.Loader().load_text(text)


def variant(game, name, stronger=0, **wishes):
    named = {each.name: each for each in changes_of(original_of(game, stronger, **wishes))}
    assert name in named, sorted(named)
    return changed(game, named[name])


def test_a_swap_mirrors_the_stone_where_the_goals_differ_and_trades_the_stocks():
    state = after(variant(written(BRIDGE), "swap rule"), "c1 swap")
    assert (state.pieces("east"), state.pieces("north"), state.mover) == (("a3",), (), "north")
    assert [state.evaluate(f"stock({player})") for player in ("north", "east")] == [9, 8]
    assert "swap" not in texts(state.play("b2"))


def test_a_swap_leaves_the_stone_where_the_goals_are_alike():
    assert after(variant(load("gomoku", size=7), "swap rule"), "c1 swap").pieces("white") == ("c1",)


def test_a_changed_number_is_told_in_its_sentence_and_no_hole_cuts_a_strip_in_two():
    changes = {each.name: each for each in changes_of(original_of(load("kalah"), games=1))}
    assert "more than 3" in changes["3 instead of 0 in 'sow a pit'"].about and "without the centre" not in changes


def test_a_swap_takes_over_a_whole_position():
    game = load("breakthrough", columns=5, rows=5)
    state = after(variant(game, "swap rule"), "b1-b2 swap")
    assert state.pieces(game.players[0]) == game.start().pieces(game.players[0])
    assert "b4" in state.pieces(game.players[1]) and "b5" not in state.pieces(game.players[1])


def test_the_authors_own_swap_rule_is_preferred():
    (swap,) = changes_of(original_of(load("hex", columns=4, rows=4)), "swap rule")
    assert swap.rules == {"params": {"swap": True}} and swap.needs_strong_play


@pytest.mark.parametrize(
    "game, stronger",
    [
        (lambda: written(BRIDGE.replace("rows: 4", "rows: 5")), 0),
        (lambda: load("brandubh"), 0),
        (lambda: load("tic-tac-toe"), 1),
    ],
)
def test_no_swap_where_it_would_not_trade_the_sides_or_could_not_help(game, stronger):
    assert changes_of(original_of(game(), stronger), "swap rule") == []


def test_opening_limits_hold_for_one_move_only():
    game = load("gomoku", size=7)
    edge, apart = variant(game, "open on the edge"), variant(game, "second move 3 away")
    assert len(texts(edge.start())) == 24 and len(texts(after(edge, "a1 b2"))) == 47
    assert len(texts(after(apart, "d4 d5"))) == 24 and len(texts(after(apart, "d4 d5 a1 a2"))) == 45


def test_extra_and_double_moves_go_to_the_weaker_player():
    def movers(game, moves):
        return "".join(after(game, " ".join(moves.split()[:count])).mover[0] for count in range(len(moves.split())))

    game, moves = load("gomoku", size=7), "a1 c1 e1 g1 a3 c3 e3 g3 a5 c5 e5"
    assert movers(variant(game, "two moves in white's second turn"), moves) == "bwbwwbwbwbw"
    assert movers(variant(game, "white twice in every second turn"), moves) == "bwbwwbwbwwb"
    assert movers(variant(game, "two moves a turn"), moves) == "bwwbbwwbbww"


def test_a_bonus_goes_through_a_param_if_there_is_one():
    assert {each.name for each in changes_of(original_of(load("go", size=4, komi=0)), "bonus")} >= {"komi 5.5"}
    game = variant(load("reversi", size=4), "1.5 points for black", stronger=1)
    assert [game.start().score(player) for player in ("black", "white")] == [3.5, 2]


def test_stocks_and_starting_positions():
    start = variant(written(BRIDGE), "2 fewer of peg for north").start()
    assert [start.evaluate(f"stock({player})") for player in ("north", "east")] == [7, 9]
    assert variant(written(BRIDGE), "10 of peg").start().evaluate("stock(east)") == 10
    start = variant(load("brandubh"), "without d3 and d5", stronger=1).start()
    assert sorted(start.pieces("defenders")) == ["c4", "d4", "e4"]
    assert variant(load("gomoku", size=7), "white on d4").start().pieces("white") == ("d4",)


def test_numbers_in_rules_and_goals_for_one_side():
    game = load("yavalath", size=4)
    assert not after(variant(game, "4 instead of 3 in 'three in a row'"), "d1 a4 e1 b7 f1").is_over
    game = variant(load("gomoku", size=7), "4 for white in 'make a line'")
    assert not after(game, "a1 a3 b1 b3 c1 c3 d1").is_over
    assert after(game, "a1 a3 b1 b3 c1 c3 d1 d3").outcome.winner == "white"


def test_the_board_changes_but_not_a_size_that_the_call_set():
    game = load("tic-tac-toe")
    assert len(variant(game, "4 columns and 4 rows").board.cells) == 16
    assert "b2" not in texts(variant(game, "without the centre").start())
    assert after(variant(game, "left and right edges joined"), "a2 b2 b3 a1 c1").outcome.winner == "x"
    assert not after(variant(game, "no diagonal lines"), "a1 a2 b2 a3 c3").is_over
    assert changes_of(original_of(load("gomoku", size=7)), "board size") == []


def test_tie_breaks_and_stuck():
    game, drawn = load("tic-tac-toe"), "b2 a1 c1 a3 a2 c2 b1 b3 c3"
    wishes = {"stronger": None, "games": 30, "wants_fewer_draws": True}
    names = ("ties go to o", "the most pieces on the board breaks ties", "no move: win")
    assert [after(variant(game, name, **wishes), drawn).outcome.winner for name in names] == ["o", "x", "o"]


def test_a_tie_break_never_rewards_what_losers_have():
    lacking = "\ndefine: {lacking(p): 3 - longest_line(pieces(p))}"
    game = written("rulewright: 1\nextends: tic-tac-toe" + lacking)
    changes = changes_of(original_of(game, None, 30, wants_fewer_draws=True), "tie-break")
    assert [each.rules["score"] for each in changes if "lacking" in each.name] == ["-lacking(me)"]


def test_a_turn_limit_ends_the_game_by_the_score():
    changes = changes_of(original_of(load("reversi", size=4), None, wants_shorter_games=True), "turn limit")
    state = changed(load("reversi", size=4), next(it for it in changes if it.name == "4 turns at most")).start()
    for _ in range(4):
        state = state.play(texts(state)[0])
    assert state.outcome.rule == "time is up"


def test_constraints_are_dropped_loosened_and_tightened():
    game, rule = load("connect-four"), "'discs fall to the bottom'"
    assert len(texts(variant(game, f"without {rule}").start())) == 42
    lifted = variant(game, f"{rule} not for yellow")
    assert (len(texts(lifted.start())), len(texts(after(lifted, "a1")))) == (7, 41)
    state = after(variant(load("brandubh"), "1 step for defenders' pieces", stronger=1), "d1-b1")
    assert "d5-c5" in texts(state) and "d5-b5" not in texts(state)


def test_a_kind_is_left_out_where_the_author_has_taken_its_words():
    game = written(BRIDGE + "variables: {turn: {start: 0}}")
    assert not [each for each in changes_of(original_of(game)) if "turn" in str(each.rules)]


def test_a_new_rule_overrides_none():
    game = written(BRIDGE.replace("at: empty}", "at: empty, require: {open on the edge: to != a1}}"))
    assert "a1" not in texts(after(variant(game, "open on the edge"), "b1"))


def test_a_pair_makes_both_changes_unless_they_collide():
    named = {each.name: each for each in changes_of(original_of(load("gomoku", size=7)))}
    both = changed(load("gomoku", size=7), pair(named["open on the edge"], named["length 4"]))
    assert len(texts(both.start())) == 24 and both.params["length"] == 4
    assert pair(named["length 4"], named["length 6"]) is None
    assert pair(named["4 for white in 'make a line'"], Change("", "", {"end": {"make a line": None}})) is None


def test_what_is_broken_idle_or_endless_is_dropped_before_it_is_compiled():
    game = load("tic-tac-toe")
    loader, endless = Loader(original_of(game)), {"moves": {"mark a cell": {"then": {"wipe": {"remove": "to"}}}}}
    for rules, why in [
        ({"params": {"rows": 0}}, candidates.BROKEN),
        ({"heuristic": "count(mine)"}, candidates.NO_EFFECT),
        ({"end": {"late": {"when": "turn > 20", "winner": "me"}}}, candidates.NO_EFFECT),
        (endless, candidates.ENDLESS),
        ({"params": {"rows": 4}}, ""),
        ({"board": {"rows": 4}}, candidates.NO_EFFECT),  # the same game again
    ]:
        loader.load(candidate := Candidate(Change("a change", "It changes.", rules), game))
        assert candidate.dropped == why, rules


def allowed(game, *names):
    original = original_of(game, 1)
    kept = Kept(original, checked_names(original.rules, names))
    return {each.name for each in changes_of(original) if kept.allows(each)}


def test_keep_protects_a_rule_with_the_params_that_it_reads():
    game = load("brandubh")
    assert allowed(game) - allowed(game, "armed") >= {"armed off"}
    assert "armed on" not in allowed(game, "armed") and "king sides two" in allowed(game, "armed")
    assert {"armed off", "king sides two"} <= allowed(game) - allowed(game, "capture")
    assert not [name for name in allowed(game, "slide") if "corners are" in name or "step" in name]
    assert not [name for name in allowed(game, "board,setup") if "joined" in name or "without d" in name]
    assert not [name for name in allowed(load("gomoku"), "length") if "length" in name or "for black in" in name]


def test_keep_names_a_misspelt_rule():
    with pytest.raises(rw.UsageError, match="no rule or param 'king escape' to keep. Did you mean 'king escapes'"):
        checked_names(compiled(load("brandubh")).ruleset, ["king escape"])


def with_hook(hook):
    class Ideas:
        changes = rw.hookimpl(hook)

    return original_of(rw.load("tic-tac-toe", plugins=[Ideas()]))


def test_a_plugin_adds_changes():
    def changes(self, game, weaker):
        rules = {"setup": {"gift": {"put": "mark", "at": game.board.cells[0].name, "owner": weaker}}}
        yield {"name": "a gift", "about": f"{weaker} starts with a mark.", "rules": rules}

    original = with_hook(changes)
    (gift,) = changes_of(original, "Ideas")
    assert changed(original.game, gift).start().pieces("o") == ("a1",)


@pytest.mark.parametrize(
    "given, cause",
    [
        ({"name": "a"}, "list of changes"),
        ([{"name": "a"}], "Each change must be a dict"),
        ([{"name": "a", "about": "b", "rules": {"extends": "go"}}], "cannot set 'extends'"),
        ([{"name": "a", "about": "b", "rules": {"score": object}}], "a ruleset cannot hold"),
    ],
)
def test_a_plugin_that_gives_no_change_is_named(given, cause):
    with pytest.raises(rw.PluginError, match=f"'Ideas' failed: its hook 'changes'.*{cause}"):
        scales_for(with_hook(lambda self: given))


@pytest.mark.parametrize(
    "name", [it if it in ("nim", "pig") else pytest.param(it, marks=pytest.mark.exhaustive) for it in NAMES]
)
def test_a_change_of_each_kind_is_the_same_game_when_it_is_read_from_its_file(name):
    game = load(name)
    changes = changes_of(original_of(game, games=2, wants_fewer_draws=True, wants_shorter_games=True))
    assert changes and {each.kind for each in changes} <= {kind.name for kind in KINDS}
    assert all(each.about.endswith(".") and each.name for each in changes)
    few = 3 if len(compiled(game).program.nodes) > 250 else None  # large rules are slow to load
    for change in list({each.kind: each for each in reversed(changes)}.values())[:few]:
        text = variant_text(game, change, name)
        try:
            played = changed(game, change)
        except rw.RulesError:
            assert change.kind in ("board size", "board shape", "neighbours", "number", "param", "goal for one side")
            continue
        assert compiled(written(text)).key == compiled(played).key and len(text.splitlines()) < 30
