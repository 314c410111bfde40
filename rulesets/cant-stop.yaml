rulewright: 1
name: Can't Stop
about: >
  Throw four dice, split them into two pairs, and climb the two columns of those sums with your three runners. Then throw
  again, or stop and keep the ground. A throw that no runner can use loses this turn's ground. Top three columns to win.
designer: Sid Sackson
params:
  needed: {default: 3, min: 1, max: 5, about: Columns that win}
players: [red, blue]
board:
  grid: square
  columns: 11
  rows: 13
  without: ["cells(c for c in everywhere if row(c) > 13 - 2 * abs(6 - column(c)))"]
pieces:
  runner: {owner: nobody, count: 3}
variables:
  camps: {per: player, start: nowhere, about: The ground that each player has kept}
  die1: &die {start: 0, min: 0, max: 6}
  die2: *die
  die3: *die
  die4: *die
define:
  lane(total) as "the column of <total>.": cell(total - 1, 1) | slide(cell(total - 1, 1), n, everywhere)
  peaks as "the tops of the columns": everywhere - beside(everywhere, s)
  taken as "the tops that a runner or a player holds.": peaks & (occupied | cells(camps(p) for p in players))
  usable(total) as "a runner can climb the column of <total>":
    lane(total) & taken == nowhere and (lane(total) & occupied != nowhere or stock(runner) > 0)
  foothold(total): lane(total) & (if lane(total) & occupied != nowhere then occupied else camps)
  sums as "the sums of two of the dice.": [die1 + die2, die1 + die3, die1 + die4, die2 + die3, die2 + die4, die3 + die4]
  deciding as "it is time to throw again or stop": die1 > 0 and step % 2 == 0
chance:
  throw:
    when: me == mover and die1 == 0
    roll: 6
    dice: 4
    then:
      note the dice:
        about: Leave the dice lying until you throw again or your turn ends
        set: {die1: "drawn[1]", die2: "drawn[2]", die3: "drawn[3]", die4: "drawn[4]"}
moves:
  climb:
    when: not deciding
    say: climb
    choose: {first: sums}
    require: {a runner can use it: first >= 2 and usable(first)}
    then:
      both pairs, the chosen one first:
        about: >
          Climb the column of the chosen sum, and then that of the other two dice if a runner can. A runner goes up one
          cell. A new runner starts just above the ground that you have kept in that column, or else at its foot
        for: total in [first, die1 + die2 + die3 + die4 - first]
        when: usable(total)
        add: {stock(runner): if lane(total) & occupied == nowhere then -1 else 0}
        put: runner
        at: if foothold(total) == nowhere then cell(total - 1, 1) else beside(foothold(total), n)
        remove: beside(occupied, s)
      then decide: {next: me}
  throw again:
    when: deciding
    say: again
    then: {pick up the dice: {set: {die1: 0}, next: me, about: Throw all four dice again}}
  stop:
    when: deciding
    say: stop
    then:
      keep the ground:
        about: "Keep the ground that the runners stand on, in place of your earlier ground in those columns"
        set: {camps: "occupied | (camps - slide(occupied, s, everywhere))"}
      call the runners back: &back
        about: Take the runners off the board, and hand on the dice
        remove: occupied
        set: {stock(runner): 3, die1: 0}
  bust: {when: not deciding and not can('climb'), say: bust, then: {call the runners back: *back}}
score: count(camps & peaks)
end:
  top enough columns: {when: score(me) >= needed, winner: me}
look:
  board: holes
  pieces: {runner: {shape: pawn, colour: black}}
  regions:
    sums: {cells: peaks, text: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]}
    red's camps: {cells: camps(red), colour: red, paint: tokens}
    blue's camps: {cells: camps(blue), colour: blue, paint: tokens}
  show: {score: columns won, camps: false, runner: runners left, die1: false, die2: false, die3: false, die4: false}
examples:
  both pairs climb: {after: "roll:1+2+3+4 climb=3", holds: "occupied == [b1, f1]", only: again stop}
  the same sum climbs twice: {after: "roll:3+4+3+4 climb=7 stop", holds: camps(red) == f2}
  a throw that no runner can use is bust:
    after: roll:1+1+1+2 climb=2 again roll:6+6+1+1 climb=12 again roll:3+4+3+4
    only: bust
