rulewright: 1
name: Pentago
about: >
  Place a marble, and turn one quarter of the board a quarter turn either way. Five of yours in a row after the turning win.
  If both players have five, or the board is full, it is a draw.
designer: Tomas Flodén
players: [white, black]
board:
  grid: square
  drawing: |
    a a a b b b
    a a a b b b
    a a a b b b
    c c c d d d
    c c c d d d
    c c c d d d
  legend: {a: top_left, b: top_right, c: bottom_left, d: bottom_right}
pieces:
  marble: {}
define:
  turns: {clockwise: 1, anticlockwise: -1}
moves:
  place and turn:
    place: marble
    at: empty
    choose: {quarter: [top_left, top_right, bottom_left, bottom_right], way: turns}
    then:
      turn the quarter:
        about: "Turn the chosen quarter of the board, with its marbles, a quarter turn the chosen way"
        rotate: quarter
        by: "turns[way]"
end:
  two lines: {when: "line(mine, 5) and line(theirs, 5)", winner: nobody}
  my line: {when: "line(mine, 5)", winner: me}
  their line: {when: "line(theirs, 5)", winner: opponent}
look:
  board: pits
  colour: "#b5533c"
  regions:
    top_left: {paint: outline}
    top_right: {paint: outline}
    bottom_left: {paint: outline}
    bottom_right: {paint: outline}
examples:
  a corner goes round: {after: a1=bottom_left/clockwise, holds: pieces(white) == a3}
  another quarter leaves it alone: {after: a1=top_right/anticlockwise, holds: pieces(white) == a1}
