"""Teams, and payoffs that a ruleset gives itself."""

import pytest

from compiler.backends import game_of, play, problems_of
from library.games import after, load
from rulewright import RulesError

RULES = """players: [n, e, s, w]
teams: {{{teams}}}
variables: {{said: {{per: player, start: 0}}}}
moves: {{say: {{say: x, choose: {{x: [0, 1, 2]}}, then: {{note: {{set: {{said: x}}}}}}}}}}
score: said
end: {{it: {{{end}}}}}
{more}"""
PAIRS, LEAD = "ns: [n, s], ew: [e, w]", "when: turn == 4, winner: leader"


def rules(end=LEAD, teams=PAIRS, more=""):
    return RULES.format(teams=teams, end=end, more=more)


@pytest.mark.parametrize(
    ("teams", "end", "said", "team", "payoffs"),
    [
        (PAIRS, "when: said == 2, winner: me", "002", "ns", [1, 0, 1, 0]),
        (PAIRS, "when: said == 2, winner: ew", "2", "ew", [0, 1, 0, 1]),
        (PAIRS, "when: said == 2, winner: team(me)", "0002", "ew", [0, 1, 0, 1]),
        (PAIRS, "when: said == 2, winner: nobody", "2", None, [0.5] * 4),
        (PAIRS, LEAD, "0202", "ew", [0, 1, 0, 1]),
        (PAIRS, LEAD, "2200", None, [0.5] * 4),
        (PAIRS, "when: said == 2, loser: me", "222", "ew", [0, 1, 0, 1]),
        ("ns: [n, s]", LEAD, "0100", None, [0, 1, 0, 0]),
        ("ns: [n, s]", LEAD, "0110", None, [0.5, 0.5, 0.5, 0]),
        ("all: [n, e, s, w]", "when: said == 2, winner: me", "02", "all", [1] * 4),
        ("all: [n, e, s, w]", "when: said == 2, loser: me", "02", None, [0] * 4),
        ("all: [n, e, s, w]", "when: said == 2, winner: nobody", "02", None, [0.5] * 4),
    ],
)
def test_a_team_shares_its_result(teams, end, said, team, payoffs):
    outcome = after(game_of(rules(end, teams)), " ".join(f"x={each}" for each in said)).outcome
    assert (outcome.team, list(outcome.payoffs.values()), outcome.rule) == (team, payoffs, "it")


def test_native_play_gives_the_same_result_and_team_lists_the_partners():
    state = play(game_of(rules()), "x=0 x=2 x=0 x=2")
    assert (state.outcome.winner, state.evaluate("[team(winner), ns]")) == ("e", (("e", "w"), ("n", "s")))


def test_payoffs_are_in_the_game_s_own_units():
    assert after(load("kuhn-poker"), "deal:jack deal:king bet call").outcome.payoffs == {"first": -2, "second": 2}
    game = game_of(rules(more="payoff: {value: said / 2 - 1, min: -1, max: 0}"))
    assert list(after(game, "x=0 x=1 x=2 x=0").outcome.payoffs.values()) == [-1, -0.5, 0, -1]


def test_a_payoff_outside_its_range_is_a_fault():
    state = after(game_of(rules(more="payoff: {value: said, min: 0, max: 1}")), "x=0 x=1 x=2 x=0")
    with pytest.raises(RulesError, match="between its 'min' and its 'max', 0 and 1"):
        _ = state.outcome


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (rules(teams="ns: [n, z]"), "no player called 'z'"),
        (rules(teams="ns: [n, s], ew: [e, s]"), "in a team already"),
        (rules(more="payoff: {value: said, min: 0}"), "needs 'max'"),
        (rules(more="payoff: {value: said, min: 1, max: 1}"), "must be above"),
        (rules("when: n in team(mover), winner: me", "ns: [n, s]"), "differ in size"),
    ],
    ids=range(5),
)
def test_a_slip_is_named(text, words):
    (problem,) = problems_of(text)
    assert words in problem.cause
