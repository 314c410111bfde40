rulewright: 1
name: English checkers
about: >
  Men move one cell diagonally forward, and kings backward too. If you can jump an opposing piece you must, and go on
  jumping with the same piece. A man on the far row becomes a king. If you cannot move, you lose.
params:
  size: {default: 8, min: 4, max: 20, about: Cells along a side}
  ranks: {default: 3, min: 1, about: "Rows of men at the start, as far as they leave a row free"}
  patience: {default: 80, min: 1, about: Turns without a capture or a man's move that draw}
players: [black, white]
board: {grid: square, columns: size, rows: size}
pieces:
  man: {}
  king: {}
variables:
  last_progress: {start: 0, about: The last turn with a capture or a man's move}
define:
  dark as "the dark cells": cells(c for c in everywhere if not odd(column(c) + row(c)))
  rank(c, p): if p == black then row(c) else size + 1 - row(c)
  camp(p): cells(c for c in dark if rank(c, p) <= ranks and rank(c, p) <= (size - 1) / 2)
  forward as "diagonally forward": if me == black then [ne, nw] else [se, sw]
  ways(c): if c in pieces(king) then diagonal else forward
  landings(c): empty & beyond(c, ways(c), theirs, 1)
setup:
  black's men: {put: man, at: camp(black), owner: black}
  white's men: {put: man, at: camp(white), owner: white}
moves:
  jump:
    move: mine
    to: landings(from)
    require:
      go on with the same piece: step == 1 or from == last
    then:
      take the jumped piece: {remove: "between(from, to)"}
      jump on if I can:         # before crowning, so crowning ends the turn
        about: If the same piece can jump again, you move again. A man that has just reached the far row cannot
        when: landings(to) != nowhere
        next: me
  slide:
    move: mine
    to: empty & beside(from, ways(from))
    require:
      capturing is compulsory: not can('jump')
after_each_move:
  note progress:
    about: Note the turn's number if you captured or moved a man
    when: piece == man or theirs != before(theirs)
    set: {last_progress: turn}
  crown a man on the far row:
    when: piece == man and rank(to, me) == size
    put: king
    at: to
stuck: lose
end:
  no progress:
    when: turn - last_progress >= patience
    unless_stuck: true
    winner: nobody
heuristic: count(mine) + count(mine & pieces(king)) - count(theirs) - count(theirs & pieces(king))
metrics:
  pieces_left: {value: count(occupied), about: Pieces on the board at the end}
rare: [no progress]
look: {board: chequered, pieces: {king: crown}}
examples:
  capturing is compulsory: {after: c3-d4 f6-e5, only: d4-f6}
  a man is crowned on the far row:
    params: {size: 4}
    after: a1-b2 b4-a3 b2-c3 d4-b2 c1-d2 b2-a1
    holds: pieces(king) == a1
