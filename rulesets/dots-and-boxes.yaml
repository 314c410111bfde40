rulewright: 1
name: Dots and boxes
about: >
  Take turns to draw one side of a box. Whoever draws a box's fourth side claims it and moves again.
  When every side is drawn, the player with more boxes wins.
designer: Édouard Lucas
params:
  columns: {default: 3, min: 1, about: Boxes across}
  rows: {default: 3, min: 1, about: Boxes down}
players: [first, second]
board: {grid: square, columns: columns, rows: rows, play_on: [faces, edges]}
pieces:
  stroke: {owner: nobody}
  initial: {}
define:
  gaps as "the sides of boxes that are not yet drawn": edges & empty
  boxes: faces & empty
  closed as "the boxes that are closed and not yet claimed": boxes - beside(gaps)
moves:
  join two dots:                # a1n is the north side of the box a1, and a1e its east side
    place: stroke
    at: gaps
    then:
      a box earns another move:
        when: closed != nowhere
        next: me
      claim the boxes: {put: initial, at: closed}
score: count(mine)
# A box that lacks one side is as good as the mover's.
heuristic: >
  count(mine) - count(theirs)
  + (if mover == me then 1 else -1) * count(box for box in boxes if count(beside(box) & gaps) == 1)
metrics:
  margin: {value: abs(score(first) - score(second)), about: Boxes by which the winner leads}
look: {colour: "#fffdf8"}
examples:
  a box earns another move: {after: a1s a1w a1n a1e, holds: [pieces(second) == a1, mover == second]}
  one stroke closes two boxes:
    params: {columns: 2, rows: 1}
    after: a1s a1w a1n b1s b1n b1e a1e
    winner: first
    holds: score(first) == 2
