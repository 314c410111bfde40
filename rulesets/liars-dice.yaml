rulewright: 1
name: Liar's dice
about: >
  Each player rolls dice under a cup. Bid that all the dice together show at least so many of a face, where the highest
  face is wild. Each bid must be higher than the last, until a player calls it a lie. Then whoever was right wins.
params:
  dice: {default: 1, min: 1, max: 5, about: Dice under each cup}
  sides: {default: 6, min: 2, max: 9, about: Sides of a die}
players: [first, second]
variables:
  cup: {per: player, start: 0, min: 0, max: 99999, seen_by: owner, about: "The player's dice, one for each digit"}
  rolled: {per: player, start: 0, about: Dice rolled}
  bid_count: {start: 0, min: 0, max: 10, about: The number of dice in the last bid}
  bid_face: {start: 0, min: 0, max: 9, about: The face of the last bid}
  doubted: {start: false, about: Whether the bid has been called a lie}
define:
  die(p, n) as "<p>'s die number <n>": round_down(cup(p) / places[n]) % 10
  places: [1, 10, 100, 1000, 10000]
  matching as "the number of dice under all cups with the face of the bid or the highest face.":
    sum(count(die(p, n) in [bid_face, sides] for n in numbers(1, dice)) for p in players)
chance:
  roll a die:
    when: rolled < dice
    roll: sides
    then:
      put it under the cup: {set: {cup: 10 * cup + drawn}, add: {rolled: 1}, about: Put it under your cup}
moves:
  bid:                          # bid=2/5 claims two fives
    say: bid
    choose: {how_many: "numbers(1, 2 * dice)", face: "numbers(1, sides)"}
    require:
      raise the bid:
        holds: how_many > bid_count or (how_many == bid_count and face > bid_face)
        about: A bid names more dice than the last one, or as many of a higher face
    then:
      note it: {set: {bid_count: how_many, bid_face: face}, about: That is now the last bid}
  call it a lie:
    when: bid_count > 0
    say: liar
    then:
      lift the cups: {for: p in players, reveal: cup(p), set: {doubted: true}}
end:
  the bid was true: {when: doubted and matching >= bid_count, winner: opponent, about: A player who doubts a true bid loses}
  the bid was a lie: {when: doubted, winner: me, about: A player who doubts a false bid wins}
look:
  show: {rolled: false, doubted: false, cup: dice, bid_count: dice in the bid, bid_face: their face}
examples:
  the highest face is wild: {after: "roll:3 roll:6 bid=2/3 liar", winner: first, rule: the bid was true}
  a lie loses: {after: "roll:3 roll:5 bid=2/3 liar", winner: second, rule: the bid was a lie}
  bids must rise: {after: "roll:3 roll:5 bid=1/4", legal: bid=1/5 bid=2/1 liar, illegal: bid=1/4 bid=1/3}
