"""The wording of compared conditions, loops within loops, and totals."""

import pytest

from sheet.making import said

GAME = """
players: [ann, bob, cy]
board: {grid: square, columns: 4, rows: 3}
pieces: {stone: {}}
decks:
  pack: {cards: {ace: {rank: 1}, two: {rank: 2}}}
  hand: {of: pack, per: player}
variables:
  bid: {per: player, start: 0}
  tricks: {per: player, start: 0}
  out: {per: player, start: false}
  seeds: {per: cell, start: 0}
define:
  best(p): max(bid(q) for q in players if q != p)
  topped(p): any(bid(q) > bid(p) for q in players)
  half(p): cells(c for c in everywhere if (column(c) <= 2) == (p == ann))
end: {over: {when: turn > 5, winner: me}}
"""
WORDINGS = {
    "(bid > 2) == (tricks == 0)": "both or neither of these are so: your bid is more than 2; you have no tricks",
    "(bid > 2) != out": "exactly one of these is so: your bid is more than 2; 'out' is on for you",
    "not (out == out(ann))": "exactly one of these is so: 'out' is on for you; 'out' is on for ann",
    "out == false": "'out' is off for you",
    "(1 > 2) != (bid > 2)": "your bid is more than 2",
    "any(bid(p) > best(p) for p in players)": "for at least one of the players, "
    "that player's bid is more than the highest bid among the players other than that player",
    "all(any(bid(q) > bid(p) for q in players) for p in players)": "for each of the players, for at least one "
    "of the players (call each player A), player A's bid is more than that player's bid",
    "all(any(bid(q) > 1 for q in players if p != q) for p in players)": "for each of the players, for at least one "
    "of the players (call each player A) other than that player, player A's bid is more than 1",
    "any(count(d for d in empty if row(d) > row(c)) == 2 for c in empty)": "for at least one of the empty cells, there "
    "are exactly 2 empty cells for which (call each cell A) the row of cell A is more than the row of that cell",
    "any(all(rank[d] <= rank[c] for d in hand(ann)) for c in hand)": "for at least one of the cards in your hand, for "
    "each of the cards in ann's hand (call each card A), the rank of card A is at most the rank of that card",
    "sum(tricks(p) for p in players) == 7": "the total number of tricks of the players is 7",
    "sum(rank[c] for c in hand) > 3": "the total rank of the cards in your hand is more than 3",
    "min(tricks(p) + 1 for p in players) == 2": "the lowest value, among the players, "
    "of (that player's number of tricks plus 1) is 2",
    "sum(count(empty & beside(c, n)) for c in mine) == 2": "the total, over your stones, "
    "of the number of empty cells one step north from that piece is 2",
    "2 * tricks(ann) == 4": "2 times ann's number of tricks is 4",
    "max(tricks, tricks(ann)) == 3": "the higher of your number of tricks and ann's number of tricks is 3",
    "round_down(seeds(a1) / 2) == 1": "the number of seeds on a1 divided by 2, rounded down is 1",
    "count(out(p) for p in players if bid(p) > 1) == 1": "there is exactly 1 player "
    "for which that player's bid is more than 1 and 'out' is on for that player",
}


def sheet_with(rule):
    return said(f"{GAME}moves: {{go: {rule}}}", parent="")


@pytest.mark.parametrize(("condition", "words"), WORDINGS.items(), ids=WORDINGS)
def test_a_condition_has_its_words(condition, words):
    assert f"You may do so only if {words}.\n" in sheet_with(f'{{say: go, when: "{condition}"}}')


def test_a_region_that_compares_conditions_is_told_case_by_case():
    text = sheet_with('{pick: "half(me) - top"}')
    assert "If you are ann, choose a cell that is in column a or b, but not on the top row." in text
    assert "Otherwise, choose a cell that is neither in column a or b nor on the top row." in text


def test_a_loop_in_a_term_tells_its_player_from_the_one_given():
    text = sheet_with('{say: go, when: "all(topped(p) for p in players)"}')
    assert "For at least one of the players (call each player A), player A's bid is more than that player's" in text


def test_effects_within_effects_tell_their_players_apart():
    inner = "{for: q in players, when: bid(q) > bid(p), add: {tricks(q): 1}}"
    text = sheet_with(f"{{say: go, then: {{pay: {{for: p in players, do: {{each: {inner}}}}}}}}}")
    assert "For each of the players (call each player A):\nIf player A's bid is more than that player's bid," in text


def test_a_picked_cell_is_one_cell_although_pieces_cover_several():
    text = said("""
        pieces: {boat: {shape: [a1, b1]}}
        moves: {fire: {pick: theirs, then: {sink: {when: to in top, next: me}}}}
    """)
    assert "If the chosen cell is on the top row, you move again." in text
