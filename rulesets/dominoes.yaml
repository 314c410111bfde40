rulewright: 1
name: Partnership dominoes
about: >
  Four players in two teams each draw seven of the 28 tiles. Whoever has the double six leads it. In turn, lay a tile
  that matches an end of the line, or pass if you have none. The first to lay their last tile wins for their team. If
  nobody can lay one, the team with fewer pips in hand wins.
players: [north, east, south, west]
teams:
  north_south: [north, south]
  east_west: [east, west]
decks:
  hand: {of: tiles, per: player, seen_by: owner}
  laid: {of: tiles}
  tiles:
    cards:
      blank_blank: {low: 0, high: 0}
      blank_one: {low: 0, high: 1}
      blank_two: {low: 0, high: 2}
      blank_three: {low: 0, high: 3}
      blank_four: {low: 0, high: 4}
      blank_five: {low: 0, high: 5}
      blank_six: {low: 0, high: 6}
      one_one: {low: 1, high: 1}
      one_two: {low: 1, high: 2}
      one_three: {low: 1, high: 3}
      one_four: {low: 1, high: 4}
      one_five: {low: 1, high: 5}
      one_six: {low: 1, high: 6}
      two_two: {low: 2, high: 2}
      two_three: {low: 2, high: 3}
      two_four: {low: 2, high: 4}
      two_five: {low: 2, high: 5}
      two_six: {low: 2, high: 6}
      three_three: {low: 3, high: 3}
      three_four: {low: 3, high: 4}
      three_five: {low: 3, high: 5}
      three_six: {low: 3, high: 6}
      four_four: {low: 4, high: 4}
      four_five: {low: 4, high: 5}
      four_six: {low: 4, high: 6}
      five_five: {low: 5, high: 5}
      five_six: {low: 5, high: 6}
      six_six: {low: 6, high: 6}
variables:
  left_end: {start: 6, min: 0, max: 6}
  right_end: {start: 6, min: 0, max: 6}
define:
  fits(t, pips) as "a half of <t> is the same as <pips>": pips in [low[t], high[t]]
  other_half(t, pips) as "the other half of <t>, once one is laid against <pips>.": if low[t] == pips then high[t] else low[t]
  pips_held(p) as "the pips in <p>'s hand.": sum(low[t] + high[t] for t in hand(p))
chance:
  draw a tile:
    when: count(hand) < 7
    deal: tiles
    into: hand
    then:
      the double six leads:
        when: stock(tiles) == 0
        for: p in players
        do:
          its holder starts: {when: six_six in hand(p), next: p}
moves:
  lay a tile on the left:       # reads left=two_six
    say: left
    choose: {tile: hand}
    require:
      lead the double six: count(laid) > 0 or tile == six_six
      match the left end: fits(tile, left_end)
    then:
      lay it: {take: tile, from: hand, into: laid, set: {left_end: "other_half(tile, left_end)"}}
  lay a tile on the right:
    when: left_end != right_end   # with equal ends, the side makes no difference
    say: right
    choose: {tile: hand}
    require:
      match the right end: fits(tile, right_end)
    then:
      lay it: {take: tile, from: hand, into: laid, set: {right_end: "other_half(tile, right_end)"}}
stuck: pass                     # when nobody can lay a tile, the higher score wins
score: -sum(pips_held(p) for p in team(me))
end:
  lay the last tile: {when: count(hand) == 0 and count(laid) > 0, winner: me}
look:
  pips: [low, high]
  show: {left_end: left end, right_end: right end, tiles: false, score: false}
examples:
  the double six leads:
    after: >
      deal:blank_blank deal:blank_one deal:blank_two deal:blank_three deal:blank_four deal:blank_five deal:blank_six
      deal:one_one deal:one_two deal:one_three deal:one_four deal:one_five deal:one_six deal:two_two
      deal:two_three deal:two_four deal:two_five deal:two_six deal:three_three deal:three_four deal:three_five
      deal:three_six deal:four_four deal:four_five deal:four_six deal:five_five deal:five_six deal:six_six
    only: left=six_six
    holds: mover == west
