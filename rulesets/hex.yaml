rulewright: 1
name: Hex
about: >
  Take turns to place a stone. Black wins by joining the bottom to the top with a chain of stones, white by joining
  left to right. A full board always has exactly one such chain.
designer: Piet Hein, and independently John Nash
params:
  columns: {default: 11, min: 1, about: Width of the board}
  rows: {default: 11, min: 1, about: Height of the board}
  swap: {default: false, about: White may take over the first stone}
players: [black, white]
board: {grid: hex, shape: rhombus, columns: columns, rows: rows}
pieces:
  stone: {}
variables:
  sides_traded: {start: false}
define:
  # Only a square board can be mirrored. On any other, a swap leaves the stone in place and the players trade sides.
  traded: swap and columns != rows and sides_traded
  upwards: me == (if traded then white else black)
  home: if upwards then bottom else left
  goal: if upwards then top else right
moves:
  place a stone:
    place: stone
    at: empty
  take over the first stone:
    when: swap and turn == 2
    say: swap
    then:
      lift it: {remove: last, set: {sides_traded: columns != rows}, about: Take the first stone off the board}
      mirror it in my colour:
        about: >
          Put a stone of yours on the cell with its row and column exchanged. On a board that is not square, put it on
          the same cell, and trade sides
        put: stone
        at: if traded then last else cell(row(last), column(last))
end:
  join my sides:
    when: connects(mine, home, goal)
    winner: me
look:
  regions:
    black's sides: {cells: if traded then left | right else top | bottom, colour: black, paint: sides}
    white's sides: {cells: if traded then top | bottom else left | right, colour: white, paint: sides}
examples:
  black joins bottom and top: {params: {columns: 3, rows: 3}, after: c1 a1 b2 a2 a3, winner: black}
  the long diagonal is no chain: {params: {columns: 3, rows: 3}, after: a1 c1 b2 a3 c3, over: false}
  a swap mirrors the stone: {params: {swap: true}, after: c1 swap, holds: ["pieces(white) == a3", mover == black]}
  a swap on an oblong board trades sides:
    params: {columns: 4, rows: 2, swap: true}
    after: b1 swap d1 b2
    winner: white
