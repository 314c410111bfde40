rulewright: 1
name: Abalone
about: >
  Move one, two or three marbles of yours that lie in a line, all one step the same way. Along its line, a row pushes a
  shorter row of the opponent's, if an empty cell or the edge is behind it. Push six marbles off the board to win.
designer: Michel Lalet and Laurent Lévi
params:
  needed: {default: 6, min: 1, max: 14, about: Marbles to push off}
  limit: {default: 400, min: 1, about: Turns after which whoever has pushed off more wins}
players: [black, white]
board: {grid: hex, size: 5}
pieces:
  marble: {}
define:
  pushers as "the marbles that push": to | slide(to, way, mine)
  pushed as "the marbles that are pushed": slide(pushers, way, theirs)
  marbles as "the marbles in that row": to | slide(to, axis, mine, length - 1)
setup:
  the marbles:
    position: |2
          m m m m m
         m m m m m m
        . . m m m . .
       . . . . . . . .
      . . . . . . . . .
       . . . . . . . .
        . . M M M . .
         M M M M M M
          M M M M M
    legend: {m: marble}
moves:
  push along the line:
    pick: mine
    choose: {way: compass}
    require:
      three at most: count(pushers) <= 3
      stay on the board:
        holds: beside(pushers, way) - pushers != nowhere
        about: None of your own marbles may leave the board
      push a shorter row:
        holds: count(pushed) < count(pushers) and beside(pushed, way) & mine == nowhere
        about: You push only a shorter row, and not against a marble of your own
    then:
      all move on:
        about: The marbles that push and those that are pushed all move one step that way. One that leaves the board is out
        shift: pushers | pushed
        towards: way
  step aside:
    pick: mine
    choose: {axis: [e, ne, nw], length: [2, 3], way: compass}
    require:
      not along the line: way != axis and way != opposite(axis)
      enough marbles: count(marbles) == length
      into empty cells: count(beside(marbles, way) & empty) == length
    then:
      all move across: {shift: marbles, towards: way, about: The marbles in that row all move one step that way}
score: 14 - count(theirs)
end:
  enough pushed off: {when: score(me) >= needed, winner: me}
  time is up: {when: turn >= limit, winner: leader}
heuristic: 10 * (count(mine) - count(theirs)) + count(theirs & border) - count(mine & border)
rare: [enough pushed off]
look: {board: pits, colour: "#b9a58a"}
examples:
  a row of three moves on: {after: g1=nw, holds: [g1 in empty, "owner(d4) == black"]}
