rulewright: 1
name: Connect Four
about: Drop a disc into a column, where it falls as far as it can. Four of yours in a row win. A full board is a draw.
designer: Howard Wexler and Ned Strongin
params:
  columns: {default: 7, min: 1, about: Width of the board}
  rows: {default: 6, min: 1, about: Height of the board}
  length: {default: 4, min: 1, about: Discs in a row that win}
players: [red, yellow]
board: {grid: square, columns: columns, rows: rows}
pieces:
  disc: {}
moves:
  drop a disc:
    place: disc
    at: empty
    require:
      discs fall to the bottom:
        holds: to not in beside(empty, n)
        about: A disc goes on the lowest empty cell of its column
end:
  make a line:
    when: line(mine, length)
    winner: me
look:
  board: holes
  colour: "#2f66b8"
  pieces: {disc: circle}
  click: column
examples:
  discs pile up: {after: d1 d2, only: a1 b1 c1 d3 e1 f1 g1}
  four in a column win: {after: a1 b1 a2 b2 a3 b3 a4, winner: red, rule: make a line}
  rows stop at the edge: {after: f1 f2 g1 g2 a1 a2 b1, over: false}
