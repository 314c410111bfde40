rulewright: 1
name: Goofspiel
about: >
  Each round a prize card is turned up, and both players bid a card from their hands at the same time. The higher bid
  scores the prize, and a tie discards it. When the hands are empty, the higher score wins.
params:
  cards: {default: 13, min: 2, max: 13, about: Cards in each hand and among the prizes}
  open_bids: {default: true, about: "Whether the bids are shown after each round, or only who won it"}
players: [first, second]
decks:
  prizes: {numbers: &suit [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13], count: cards}
  hand: {numbers: *suit, count: cards, per: player, seen_by: &bids if open_bids then everyone else owner}
variables:
  prize: {start: 0, min: 0, max: 13}
  bid: {per: player, start: 0, min: 0, max: 13, seen_by: *bids}
  points: {per: player, start: 0}
chance:
  turn up a prize:
    when: prize == 0
    deal: prizes
    then:
      put it up: {set: {prize: drawn}}
simultaneous: true              # both choose unseen, and then both moves are made
moves:
  bid a card:
    say: bid
    choose: {card: hand}
    seen_by: *bids
    then:
      play it: {take: card, from: hand, set: {bid: card}}
after_each_round:
  the higher bid scores the prize:
    for: p in players
    when: all(bid(p) > bid(rival) for rival in players if rival != p)
    add: {points(p): prize}
  clear the prize: {set: {prize: 0}}
score: points
end:
  the hands are empty: {when: count(hand) == 0, winner: leader}
look:
  show: {points: false, bid: last bid}
examples:
  the higher bid scores: {after: "deal:9 bid=4 bid=5", holds: [points(first) == 0, points(second) == 9]}
  a tie discards the prize: {after: "deal:9 bid=4 bid=4", holds: points(first) + points(second) == 0}
  a card is bid once: {after: "deal:9 bid=4 bid=5 deal:1", legal: bid=5, illegal: bid=4}
