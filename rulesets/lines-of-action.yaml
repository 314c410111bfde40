rulewright: 1
name: Lines of Action
about: >
  Move a piece in a straight line, exactly as many cells as there are pieces on that whole line. It may jump your own
  pieces but not the opponent's, and captures by landing. Win by joining all your pieces, diagonals included.
designer: Claude Soucie
players: [black, white]
board: {grid: square, columns: 8, rows: 8, neighbours: compass}
pieces:
  checker: {}
define:
  line_through(c, way):
    c | slide(c, way, everywhere) | slide(c, opposite(way), everywhere)
  landing(c, way) as "the cells as many steps <way> from <c> as there are pieces on that whole line.":
    away(c, way, count(occupied & line_through(c, way)))
setup:
  black's pieces: {put: checker, at: (top | bottom) - corners, owner: black}
  white's pieces: {put: checker, at: (left | right) - corners, owner: white}
moves:
  move along a line:
    about: Move in any of the eight directions, exactly as many cells as there are pieces of both players on that whole line
    move: mine
    to: cells(landing(from, way) for way in compass) - mine
    require:
      do not jump the opponent: between(from, to) & theirs == nowhere
stuck: pass
end:
  join my pieces:               # read first, so a move that joins both sides wins for the mover
    when: one_group(mine)
    winner: me
  join their pieces:
    when: one_group(theirs)
    winner: opponent
heuristic: count_groups(theirs) - count_groups(mine) + count(theirs & border) - count(mine & border)
metrics:
  pieces_left: {value: count(occupied), about: Pieces on the board at the end}
look: {board: chequered, winning: "if one_group(mine) then mine else theirs"}
examples:
  a move is as long as its line is full: {legal: b1-b3 b1-h1 c1-a3, illegal: b1-b2 b1-b4}
  the opponent cannot be jumped: {after: b1-b3, illegal: a3-d3}
  a capture may join the opponent:
    position: |
      w w . . . . . b
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      . . . . . . . .
      b . w . . . . .
    after: a1-c1
    winner: white
    rule: join their pieces
