rulewright: 1
name: Kuhn poker
about: >
  Each player stakes one chip, and is dealt one of three cards face down. Check, or bet a second chip. After a bet, the
  other player folds or calls. Unless someone folds, the higher card takes the stakes.
designer: Harold Kuhn
players: [first, second]
decks:
  pack:
    cards: {jack: {rank: 1}, queen: {rank: 2}, king: {rank: 3}}
variables:
  card: {per: player, start: no_card, seen_by: owner}
  stake: {per: player, start: 1, min: 1, max: 2}
  folded: {per: player, start: false, about: Whether the player has folded}
define:
  facing_a_bet as "<me> has a bet to answer": stake(opponent) > stake(me)
  showdown as "the betting is over": turn >= 2 and stake(first) == stake(second)
  best as "the player with the higher card": if rank[card(first)] > rank[card(second)] then first else second
chance:
  deal a card:                  # `drawn` goes into a secret, so only its owner sees the deal
    when: card == no_card
    deal: pack
    then:
      take it: {set: {card: drawn}}
moves:
  check: {when: not facing_a_bet, say: check}
  fold: {when: facing_a_bet, say: fold, then: {give up: {set: {folded: true}}}}
  bet: {when: not facing_a_bet, say: bet, then: {stake a chip: {add: {stake: 1}}}}
  call: {when: facing_a_bet, say: call, then: {stake a chip: {add: {stake: 1}}}}
after_each_move:
  show the cards: {when: showdown, for: p in players, reveal: card(p)}
end:
  fold: {when: folded, winner: opponent, about: A player who folds loses}
  the higher card: {when: showdown, winner: best, about: "When the betting is over, the higher card wins"}
payoff:
  value: if winner == me then stake(opponent) else -stake(me)
  min: -2
  max: 2
look:
  show: {folded: false, pack: false}
examples:
  the higher card wins a showdown: {after: "deal:queen deal:king check check", winner: second, rule: the higher card}
  a bet must be answered: {after: "deal:jack deal:king check bet", only: fold call}
  a bluff wins if it is not called: {after: "deal:jack deal:queen bet fold", winner: first, rule: fold}
