rulewright: 1
name: Ultimate tic-tac-toe
about: >
  Nine small boards make a large one. Where you mark a small board says which board your opponent must mark, unless that
  one is won or full. Three in a row win a small board, and three small boards in a row win the game.
players: [x, o]
board:
  grid: square
  size: 9
  regions:
    centres: ["cells(c for c in everywhere if column(c) % 3 == 2 and row(c) % 3 == 2)"]
pieces:
  mark: {}
variables:
  won: {per: player, start: nowhere, about: The centres of the small boards that each player has won}
  sent: {start: everywhere, about: The small board that must be marked}
define:
  middle(c) as "the centre of the small board with <c>": (c | touching(c)) & centres
  small_board(c) as "the small boards round <c>": c | touching(c)
  open as "the empty cells of the boards still in play": empty - small_board(won(x) | won(o))
  here as "the small board of <me>'s move": small_board(middle(to))
  has_a_row as "three small boards won by <me> lie in a row, across, down or diagonally.":
    any(won & away(won, way, 3) & away(won, way, 6) != nowhere for way in [n, ne, e, se])
moves:
  mark a cell:
    place: mark
    at: if sent & open != nowhere then sent & open else open
    then:
      win the small board:
        about: "With three in a row on that small board, you win it"
        when: "line(mine & here, 3)"
        set: {won: won | middle(to)}
      send the opponent:
        about: >
          The place of your cell within its small board is the place, within the large board, of the small board that
          must be marked next
        set: {sent: "small_board(cell((column(to) - 1) % 3 * 3 + 2, (row(to) - 1) % 3 * 3 + 2))"}
end:
  three boards in a row:
    when: has_a_row
    winner: me
heuristic: count(won) - count(won(opponent))
look:
  players: {x: {shape: x}, o: {shape: ring}}
  regions:
    won by x: {cells: small_board(won(x)), colour: x}
    won by o: {cells: small_board(won(o)), colour: o}
    every other board: {cells: small_board(cells(c for c in centres if odd(column(c) + row(c)))), paint: outline}
    everywhere: {paint: outline}
  show: {won: false, sent: false}
examples:
  a corner sends to the corner board: {after: d4, only: a1 a2 a3 b1 b2 b3 c1 c2 c3}
