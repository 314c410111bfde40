rulewright: 1
name: International draughts
about: >
  Men move one cell diagonally forward and capture in all four directions. Kings move and capture along whole diagonals.
  You must take the way that captures the most pieces, which stay on the board until it ends and cannot be jumped twice.
  A man that ends its move on the far row becomes a king. If you cannot move, you lose.
params:
  size: {default: 10, min: 4, max: 14, about: Cells along a side}
  patience: {default: 50, min: 1, max: 500, about: Turns without a capture or a man's move that draw}
players: [white, black]
board: {grid: square, size: size}
pieces:
  man: {}
  king: {}
variables:
  jumped: {start: nowhere, about: The pieces captured so far in this turn}
  quiet: {start: 0, about: Turns since a capture or a man's move}
define:
  dark as "the dark cells": cells(c for c in everywhere if not odd(column(c) + row(c)))
  rank(c, p): if p == white then row(c) else size + 1 - row(c)
  camp(p): cells(c for c in dark if rank(c, p) < size / 2)
  forward as "diagonally forward": if me == white then [ne, nw] else [se, sw]
  prey as "<opponent>'s pieces not yet jumped": theirs - jumped
  flight(c, way) as "the empty cells just behind the first piece <way> from <c>, if that is one to jump.":
    slide((beside(c, way) | beyond(c, way, empty)) & prey, way, empty)
  landings(c) as "the empty cells behind an opposing piece, along an open diagonal from <c>": if c in pieces(king) then cells(flight(c, way) for way in diagonal) else beyond(c, diagonal, prey, 1) & empty
  jumper: if step == 1 then mine else last
  goes_on as "the piece can jump on": jumped != nowhere and landings(to) != nowhere
setup:
  white's men: {put: man, at: camp(white), owner: white}
  black's men: {put: man, at: camp(black), owner: black}
moves:
  a man jumps:
    move: jumper & pieces(man)
    to: beyond(from, diagonal, prey, 1) & empty
    then:
      mark the piece: {set: {jumped: "jumped | (between(from, to) & theirs)"}}
  a king jumps:
    move: jumper & pieces(king)
    to: landings(from)
    then:
      mark the piece: {set: {jumped: "jumped | (between(from, to) & theirs)"}}
  a man steps: {when: step == 1, move: mine & pieces(man), to: "beside(from, forward) & empty"}
  a king slides: {when: step == 1, move: mine & pieces(king), to: "slide(from, diagonal, empty)"}
after_each_move:
  jump on if I can: {when: goes_on, next: me}
  end the turn:
    when: not goes_on
    set: {quiet: if piece == man or jumped != nowhere then 0 else quiet + 1}
    remove: jumped
    do:
      forget the jumps: {set: {jumped: nowhere}}
      crown a man on the far row: {when: "rank(to, me) == size", put: king, at: to}
most: -count(theirs)
history: {moves: patience, also: [mover, jumped]}
stuck: lose
end:
  repetition: {when: repetitions >= 3, winner: nobody}
  no progress: {when: quiet >= patience, winner: nobody, unless_stuck: true}
heuristic: count(mine) + 2 * count(mine & pieces(king)) - count(prey) - 2 * count(prey & pieces(king))
rare: [repetition, no progress]
look: {board: chequered, pieces: {king: crown}, show: {jumped: captured in this turn}}
examples:
  capturing is compulsory: {after: d4-e5 g7-f6, only: e5-g7}
  the way with the most pieces is taken:
    params: {size: 6}
    position: |
      . . . . . .
      . . . . . .
      . . . b . .
      . . . . . .
      . b . b . .
      . . w . . .
    only: c1-e3
