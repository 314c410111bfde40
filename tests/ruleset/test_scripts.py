"""Names in scripts whose vowel signs and accents are characters of their own."""

import pytest

import rulewright as rw
from rulewright.sheet import rule_sheet

RULES = """
rulewright: 1
players: [{0}, {1}]
params: {{{3}: 2}}
board: {{grid: square, size: 3}}
pieces: {{{2}: {{count: 2}}, other: {{count: 1}}}}
define:
  {4}({5}) as "<{5}> has a pair": line(pieces({5}) & pieces({2}), {3})
moves:
  put: {{place: [{2}, other], at: empty}}
end:
  pair: {{when: "{4}({0})", winner: {0}}}
"""


@pytest.mark.parametrize(
    "names",
    [
        "काला सफ़ेद पत्थर लंबाई जोड़ी कोई",
        "น้ำ ไฟ หิน ที่ คู่ ผู้เล่น",
        "أَسود أَبيض حَجر طُول زَوج لاعِب",
        "ne\u0301 b c\u0327a d\u0303 e\u0300 o\u0308",
    ],
)
def test_they_are_names_like_any_other(names):
    first, second, stone, *_ = words = names.split()
    game = rw.Loader().load_text(RULES.format(*words))
    state = game.start().play(f"{stone}@a1").play("other@c3").play(f"{stone}@a2")
    assert game.players == (first, second) and state.outcome.winner == first
    assert f"{first} has a pair" in rule_sheet(game).to_markdown()
