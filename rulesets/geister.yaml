rulewright: 1
name: Geister
about: >
  Each player sets up four good and four evil ghosts, whose backs look alike. A ghost steps to a neighbouring cell, and
  captures by landing. Win by capturing all the opponent's good ghosts, by losing all your evil ones, or by leading a
  good ghost out through one of the far corners.
designer: Alex Randolph
params:
  limit: {default: 300, min: 17, about: Turns after which the game is drawn}
players: [white, black]
board: {grid: square, size: 6}
pieces:
  good: {count: 4, seen_by: owner, face_down: true}
  evil: {count: 4, seen_by: owner, face_down: true}
variables:
  good_lost: {per: player, start: 0, min: 0, max: 4, about: Good ghosts lost}
  evil_lost: {per: player, start: 0, min: 0, max: 4, about: Evil ghosts lost}
  escaped: {start: false, about: Whether a good ghost has escaped}
define:
  home as "<me>'s eight starting cells": if me == white then [b1, c1, d1, e1, b2, c2, d2, e2] else [b5, c5, d5, e5, b6, c6, d6, e6]
  exits as "the far corners": if me == white then [a6, f6] else [a1, f1]
  setting_up as "the ghosts are being set up": turn <= 16
moves:
  set up a ghost:               # the opponent sees ?@b1
    when: setting_up
    place: [good, evil]
    at: home & empty
  step:
    when: not setting_up
    move: mine
    to: beside(from, orthogonal) - mine
    then:
      a captured good ghost is shown:
        when: to in before(theirs & pieces(good))
        add: {good_lost(opponent): 1}
      a captured evil ghost is shown:
        when: to in before(theirs & pieces(evil))
        add: {evil_lost(opponent): 1}
  escape:
    take: mine & pieces(good) & exits
    then:
      it is out: {set: {escaped: true}}
end:
  a good ghost escapes: {when: escaped, winner: me}
  capture all the good ghosts: {when: good_lost(opponent) == 4, winner: me}
  capture all the evil ghosts: {when: evil_lost(opponent) == 4, winner: opponent}
  time is up: {when: turn >= limit, winner: nobody}
look:
  show: {escaped: false, good_lost: good ghosts lost, evil_lost: evil ghosts lost}
  regions:
    exits: {cells: [a1, f1, a6, f6], colour: green}
examples:
  only a good ghost escapes:
    position: |
      G . . . . E
      . . . . . .
      . . . . . .
      . . g . . .
      . . . . . .
      . . . . . .
    legend: {g: good, e: evil}
    legal: xa6
    illegal: xf6
  a ghost is set up at home: {legal: good@b1 evil@e2, illegal: good@a1 evil@b3}
