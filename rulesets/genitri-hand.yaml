rulewright: 1
name: GENITRI, with a hand
about: >
  Each player draws their paths and branches from a bag, and keeps a few of them in a hidden hand. Only those can extend
  a way. Start and block stones stay in the open.
extends: genitri
params:
  hand_size: {default: 3, min: 1, about: Stones that a player holds}
decks:
  bag: {pieces: {path: paths, branch: branches}, per: player}
  hand: {of: bag, per: player, seen_by: owner}
chance:
  draw a stone: {when: count(hand) < hand_size, deal: bag, into: hand}
moves:
  extend a way:
    require:
      the stone is in my hand: piece in hand
    then:
      it leaves my hand: {take: piece, from: hand}
examples:
  only stones from my hand:
    params: {hand_size: 1}
    after: "deal:path deal:branch start@d5:n start@j5:n"
    legal: "path@d6:ne+s"
    illegal: branch@d6
  a stone that is played is replaced:
    params: {hand_size: 1}
    after: "deal:path deal:branch start@d5:n start@j5:n path@d6:ne+s deal:branch"
    holds: [branch in hand(first), path not in hand(first), count(bag(first)) == 40]
